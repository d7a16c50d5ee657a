"""A page of plain HTML, for when a page of NiceGUI's would cost too much."""

from html import escape

from starlette.responses import HTMLResponse


def plain_page(status: int, heading: str, message: str, *, retry_seconds: int) -> HTMLResponse:
    """A message that loads its own address again after so many seconds."""
    html = f"""<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{escape(heading)} · Eightfold</title>
<main data-testid="problem" style="max-width: 28rem; margin: 20vh auto; padding: 1rem; font: 1.1rem/1.5 system-ui">
  <h1>{escape(heading)}</h1>
  <p>{escape(message)}</p>
</main>
</html>
"""
    headers = {'Refresh': str(retry_seconds), 'Retry-After': str(retry_seconds), 'Cache-Control': 'no-store'}
    return HTMLResponse(html, status, headers)
