"""Settings come from flags, then the environment, then these defaults."""

import os
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Platform(NamedTuple):
    """A host that wipes its disk at a deploy, and has a proxy in front of the game."""

    name: str
    domain: str | None = None
    """Under which it offers HTTPS."""
    address_header: str | None = None
    """Where its proxy gives the visitor's address, if `X-Forwarded-For` does not."""


# Keyed by an environment variable that each host sets.
PLATFORMS = {
    'DYNO': Platform('Heroku or Dokku', '.herokuapp.com'),
    'RENDER': Platform('Render', '.onrender.com'),
    'RAILWAY_PROJECT_ID': Platform('Railway', '.up.railway.app', 'X-Real-IP'),
    'FLY_APP_NAME': Platform('Fly.io', '.fly.dev', 'Fly-Client-IP'),
    'K_SERVICE': Platform('Cloud Run', '.run.app'),
    'GAE_SERVICE': Platform('App Engine'),
    'CONTAINER_APP_NAME': Platform('Azure Container Apps', '.azurecontainerapps.io'),
    'KOYEB_APP_NAME': Platform('Koyeb', '.koyeb.app'),
    'VCAP_APPLICATION': Platform('Cloud Foundry'),
}
LOOPBACK = '127.0.0.1,::1'
PRIVATE_NETWORKS = f'{LOOPBACK},10.0.0.0/8,100.64.0.0/10,169.254.0.0/16,172.16.0.0/12,192.168.0.0/16,fc00::/7'


class Settings(BaseSettings):
    """Where the server listens, and where it keeps its data."""

    model_config = SettingsConfigDict(env_prefix='EIGHTFOLD_', env_ignore_empty=True, validate_by_name=True)

    port: int = Field(default=8080, ge=1, le=65535, validation_alias='PORT')
    host: str | None = None
    lan: bool = False
    lan_address: str | None = None
    data_dir: Path = Field(default_factory=lambda: user_data_path('eightfold', appauthor=False))
    database_url: SecretStr | None = Field(default=None, validation_alias='DATABASE_URL')
    secret: SecretStr | None = Field(default=None, min_length=16)
    public_url: HttpUrl | None = None
    max_pages: int = Field(default=2000, ge=1)
    forwarded_allow_ips: str | None = Field(default=None, validation_alias='FORWARDED_ALLOW_IPS')
    log_level: Annotated[Literal['debug', 'info', 'warning', 'error'], BeforeValidator(str.lower)] = 'info'
    metrics_token: SecretStr | None = None
    contact: str = Field(default='', max_length=300)
    keep_days: int | None = Field(default=None, ge=2, le=100_000)
    temporary: bool = False
    """A demo: it may run on a disk that will be wiped, and its pages say so."""
    in_image: bool = False
    """Set by the Dockerfile."""

    @property
    def is_on_lan(self) -> bool:
        return self.lan or self.lan_address is not None

    @property
    def listen_on(self) -> str:
        return self.host or ('0.0.0.0' if self.is_on_lan else '127.0.0.1')

    @property
    def trusted_proxies(self) -> str:
        """The peers whose forwarding headers are believed. Only on a PaaS is a private address sure to be a proxy."""
        return self._listed_proxies or (PRIVATE_NETWORKS if self.platform else LOOPBACK)

    @property
    def address_header(self) -> str | None:
        """None if the operator lists proxies: the platform's header would then name their proxy, not the visitor."""
        return self.platform.address_header if self.platform and not self._listed_proxies else None

    @property
    def _listed_proxies(self) -> str | None:
        """Heroku's buildpack, which other hosts use too, exports `*`. That lets a visitor choose their own address."""
        return None if self.platform and self.forwarded_allow_ips == '*' else self.forwarded_allow_ips

    @property
    def keep_alive_seconds(self) -> int:
        """A proxy must be the one to close an idle connection, or a request can cross the close. Heroku takes 90 s."""
        return 95 if self.platform or self.forwarded_allow_ips or self.public_url else 5

    @property
    def platform(self) -> Platform | None:
        """The host that this runs on, if it is a known one."""
        return next((platform for variable, platform in PLATFORMS.items() if variable in os.environ), None)
