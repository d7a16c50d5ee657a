# For hosts that build an image. `fly launch` would otherwise write one for plain FastAPI, which cannot start the game.
FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 EIGHTFOLD_DATA_DIR=/data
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
