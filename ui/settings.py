"""Settings come from flags, then the environment, then these defaults."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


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

    @property
    def listen_on(self) -> str:
        return self.host or ('0.0.0.0' if self.lan else '127.0.0.1')
