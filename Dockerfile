# For hosts that build an image. `fly launch` would otherwise write one for plain FastAPI, which cannot start the game.
FROM python:3.14-slim

# In the image, the game refuses SQLite that is not on a volume. There is no VOLUME line: it would pass that check with
# a nameless volume, which the next container does not get.
ENV PYTHONUNBUFFERED=1 EIGHTFOLD_DATA_DIR=/data EIGHTFOLD_IN_IMAGE=1
WORKDIR /app

COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt

COPY app.py .
COPY engine engine
COPY ui ui

RUN useradd --create-home eightfold && install -d -o eightfold /data
USER eightfold

EXPOSE 8080
CMD ["python", "app.py", "--host", "0.0.0.0", "--no-browser"]
