"""Put the parts together and hand them to NiceGUI."""

import sys
from functools import partial

from nicegui import app, ui
from starlette.types import ASGIApp

from engine.calendar import Calendar
from engine.services import Services
from engine.store.database import Database
from ui.language import catalogues
from ui.server import internals, lan, limits
from ui.server.hosts import allow_many_connections
from ui.server.http import assets
from ui.server.http.addresses import Addresses, read_visitor_address, stay_on_https
from ui.server.http.admission import Admission, request_queue
from ui.server.http.cookie import PlayerCookie, drop_repeated_cookies
from ui.server.http.identity import find_linked_player
from ui.server.http.language import choose_language
from ui.server.http.middleware import AnswerDisconnected, RunSteps, head_as_get
from ui.server.http.plain_page import PlainErrors
from ui.server.http.shared_links import mark_noindex, trim_link
from ui.server.http.static_cache import StaticCache, gzip_for_pages
from ui.server.http.uploads import UploadLimits
from ui.server.runtime import chores
from ui.server.runtime.chores import keep_finishing_deletions, keep_pruning
from ui.server.runtime.collector import Collector
from ui.server.runtime.memory import Budget, host_memory
from ui.server.runtime.monitoring import start_logging
from ui.settings import Settings
from ui.shell import sounds
from ui.shell.preferences import cookies_to_renew
from ui.site import Site, register_pages


def launch(settings: Settings, database: Database, calendar: Calendar, lan_links: list[str], *, open_tab: bool) -> None:
    """Serve until stopped."""
    start_logging(settings.log_level)
    allow_many_connections()
    public_url = str(settings.public_url).rstrip('/') if settings.public_url else None
    services = Services(database, calendar)
    site = Site(services, Addresses(public_url, next(iter(lan_links), None)), settings)

    secrets = database.cookie_secrets(settings.secret.get_secret_value() if settings.secret else None)
    cookie = PlayerCookie(secrets, renewed=cookies_to_renew, stored_secret=database.stored_secret)
    requests = request_queue()
    memory = Budget(host_memory(is_paas=settings.platform is not None))
    site.workers.memory_limit = memory.worker

    def add_middleware(inner: ASGIApp) -> ASGIApp:
        """A request passes through these from the last to the first, and through the steps in order."""
        inner = PlainErrors(inner)
        inner = RunSteps(inner, partial(find_linked_player, services.players.identity))
        inner = Admission(inner, requests, memory, settings.max_pages)
        inner = UploadLimits(inner)  # first, since a request that waits to start holds up to 300 KB of its body
        inner = StaticCache(inner, lambda path: assets.is_current(path) or internals.is_page_file(path))
        return RunSteps(
            inner,
            head_as_get,
            partial(read_visitor_address, settings.address_header),
            partial(stay_on_https, public_url, settings.platform.domain if settings.platform else None),
            trim_link,
            mark_noindex,
            drop_repeated_cookies,
            partial(choose_language, catalogues.LANGUAGES),
            cookie.read_and_renew,
        )

    assets.register()
    sounds.register()
    register_pages(site)
    internals.address_scripts_by_content()
    internals.rewrite_template()
    internals.limit_connections()
    internals.limit_messages()
    internals.poll_first_on_plain_http()
    app.add_middleware(AnswerDisconnected)
    app.storage.max_tab_storage_age = 60  # nothing is kept there, yet NiceGUI would hold each tab's for 30 days

    app.on_startup(lambda: internals.wrap_app(add_middleware))
    app.on_startup(memory.start)
    app.on_startup(lambda: chores.keep_exchanging(services.channel))
    app.on_startup(lambda: chores.announce_each_day(services.channel, calendar))
    app.on_startup(lambda: keep_finishing_deletions(services.players))
    if keep_days := settings.keep_days:
        app.on_startup(lambda: keep_pruning(services, keep_days))
    app.on_startup(lambda: _greet(settings, lan_links))
    app.on_shutdown(site.workers.stop)
    app.on_shutdown(database.close)
    Collector(requests, memory).take_over()
    sys.setswitchinterval(0.0005)  # a drop needs the GIL a dozen times, and a thread may be replaying a long run
    try:
        ui.run(
            host=settings.listen_on,
            port=settings.port,
            title='Eightfold',
            viewport='width=device-width, initial-scale=1, viewport-fit=cover',
            favicon=assets.FOLDER / 'icon.svg',
            show=open_tab,
            show_welcome_message=False,
            reload=False,
            workers=1,  # a page lives in the process that built it, whatever WEB_CONCURRENCY says
            tailwind=False,
            gzip_middleware_factory=gzip_for_pages,
            server_header=False,
            log_config=None,  # uvicorn's own has no time
            access_log=False,  # an address can hold a token
            forwarded_allow_ips=settings.trusted_proxies,
            timeout_keep_alive=settings.keep_alive_seconds,
            binding_refresh_interval=None,  # every binding here is pushed, so nothing needs polling
            reconnect_timeout=30,  # pings come at 0.8 of this, inside the 55 s that Heroku allows an idle socket
            ws_max_size=limits.MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # its buffers cost more memory a page than the page does
            timeout_graceful_shutdown=3,  # a long poll would otherwise hold up a stop
        )
    except KeyboardInterrupt:
        print('Eightfold has stopped. Every run is saved.')


def _greet(settings: Settings, lan_links: list[str]) -> None:
    host = {'0.0.0.0': '127.0.0.1', '::': '::1'}.get(settings.listen_on, settings.listen_on)
    own_link = lan.link(host, settings.port)
    print(f'Eightfold is at {own_link} (Ctrl+C stops it)', flush=True)
    if settings.is_on_lan:
        print(lan.invitation(lan_links, own_link), flush=True)
