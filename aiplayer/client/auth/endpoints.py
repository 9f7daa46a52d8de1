"""Where the services behind a Microsoft account are."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from aiplayer.client.auth.web import secure_url

SecureUrl = Annotated[str, AfterValidator(secure_url)]


class Endpoints(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    microsoft: SecureUrl = "https://login.microsoftonline.com/consumers/oauth2/v2.0"
    xbox_user: SecureUrl = "https://user.auth.xboxlive.com"
    xbox_xsts: SecureUrl = "https://xsts.auth.xboxlive.com"
    minecraft: SecureUrl = "https://api.minecraftservices.com"
    session: SecureUrl = "https://sessionserver.mojang.com"
