"""The saved login: one for each data folder, readable by its user alone."""

from pathlib import Path
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from aiplayer.client.auth.endpoints import SecureUrl
from aiplayer.client.auth.web import AuthError
from aiplayer.files import replace_file

FILE_NAME = "account.json"


class Profile(BaseModel):
    id: UUID
    name: str


class _Login(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    profile: Profile
    access_token: str = Field(repr=False)


class MicrosoftLogin(_Login):
    kind: Literal["microsoft"] = "microsoft"
    client_id: str  # a refresh token works only for the application that it was given to
    refresh_token: str = Field(repr=False)


class YggdrasilLogin(_Login):
    kind: Literal["yggdrasil"] = "yggdrasil"
    root: SecureUrl  # kept with the token, so that no change of settings sends it elsewhere
    client_token: str = Field(repr=False)


class TokenLogin(_Login):
    """A Microsoft account's, with no means to renew it."""

    kind: Literal["token"] = "token"


Login = MicrosoftLogin | YggdrasilLogin | TokenLogin


def load_login(data_dir: Path) -> Login | None:
    path = data_dir / FILE_NAME
    shape: TypeAdapter[Login] = TypeAdapter(Annotated[Login, Field(discriminator="kind")])
    try:
        return shape.validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise AuthError(f"Cannot read {path}: {error.strerror}.") from None
    except ValidationError as error:
        newer = any("format" in problem["loc"] for problem in error.errors())
        cause = "was written by a newer aiplayer" if newer else "is damaged"
        raise AuthError(f"{path} {cause}. Run `aiplayer login` again.") from None


def save_login(data_dir: Path, login: Login) -> None:
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(data_dir / FILE_NAME, login.model_dump_json(indent=2).encode(), mode=0o600)
    except OSError as error:
        raise AuthError(f"Cannot save the login in {data_dir}: {error.strerror}.") from None


def forget_login(data_dir: Path) -> None:
    try:
        (data_dir / FILE_NAME).unlink(missing_ok=True)
    except OSError as error:
        raise AuthError(f"Cannot remove the login from {data_dir}: {error.strerror}.") from None
