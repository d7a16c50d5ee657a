"""Settings come from flags, then the environment, then these defaults."""

import os
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

# A variable that each of these hosts sets. All of them offer HTTPS, and wipe the disk at a deploy.
PAAS_VARIABLES = {'DYNO': 'Heroku', 'RENDER': 'Render', 'RAILWAY_PROJECT_ID': 'Railway', 'FLY_APP_NAME': 'Fly.io'}
LOOPBACK = '127.0.0.1,::1'
PRIVATE_NETWORKS = f'{LOOPBACK},10.0.0.0/8,100.64.0.0/10,172.16.0.0/12,192.168.0.0/16,fc00::/7'


class Settings(BaseSettings):
    """Where the server listens, and where it keeps its data."""

    model_config = SettingsConfigDict(env_prefix='EIGHTFOLD_', env_ignore_empty=True, validate_by_name=True)

    port: int = Field(default=8080, ge=1, le=65535, validation_alias='PORT')
    host: str | None = None
    lan: bool = False
    data_dir: Path = Field(default_factory=lambda: user_data_path('eightfold', appauthor=False))
    database_url: SecretStr | None = Field(default=None, validation_alias='DATABASE_URL')
    secret: SecretStr | None = Field(default=None, min_length=16)
    public_url: HttpUrl | None = None
    max_pages: int = Field(default=2000, ge=1)
    forwarded_allow_ips: str | None = Field(default=None, validation_alias='FORWARDED_ALLOW_IPS')

    @property
    def listen_on(self) -> str:
        return self.host or ('0.0.0.0' if self.lan else '127.0.0.1')

    @property
    def trusted_proxies(self) -> str:
        """Whose word is taken for a visitor's address. Only on a PaaS is a private address sure to be a proxy's."""
        return self.forwarded_allow_ips or (PRIVATE_NETWORKS if self.paas else LOOPBACK)

    @property
    def paas(self) -> str | None:
        """The name of the host that this runs on, if it is a known one."""
        return next((host for variable, host in PAAS_VARIABLES.items() if variable in os.environ), None)
