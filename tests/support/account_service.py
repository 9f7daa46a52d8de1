"""Microsoft, Xbox Live, Mojang and a Yggdrasil service, mocked on one loopback port.

Each step accepts only the token that the step before it gave out.
"""

import json
from base64 import encodebytes
from contextlib import asynccontextmanager
from functools import cache
from urllib.parse import parse_qsl

from cryptography.hazmat.primitives import serialization as der
from cryptography.hazmat.primitives.asymmetric import rsa
from twisted.web.resource import Resource
from twisted.web.server import Site

from aiplayer.client.auth.endpoints import Endpoints
from tests.support.loopback import listening

CLIENT_ID = "11111111-2222-3333-4444-555555555555"
PASSWORD = "pässword 密码"
MODEL_KEY = "sk-secret-model-key"
ALEX = {"id": "ec561538f3fd461daff5086b22154bce", "name": "Alex"}
STEVE = {"id": "8667ba71b85a4004af54457a9734eed7", "name": "Steve"}
YGGDRASIL = "/api/yggdrasil"
REFUSED = 403, {"error": "ForbiddenOperationException"}


@cache
def chat_key():
    return rsa.generate_private_key(65537, 2048)


def _pem(label, data):
    body = encodebytes(data).decode()
    return f"-----BEGIN RSA {label} KEY-----\n{body}-----END RSA {label} KEY-----\n"


class AccountService(Resource):
    isLeaf = True

    def __init__(self):
        super().__init__()
        self.url = None
        self.scripted = {}  # path -> (status, body) answers to give before the real one
        self.paths = []
        self.joins = []  # (profile id, digest)
        self.characters = [ALEX]
        self.bound = None
        self.api_location = f"{YGGDRASIL}/"
        self._client_token = None
        self._issued = 0
        self.token = self.refresh_token = None

    @property
    def endpoints(self):
        return Endpoints(**dict.fromkeys(Endpoints.model_fields, self.url))

    def expire_token(self):
        self.token = "expired"

    def render(self, request):
        path, raw = request.path.decode(), request.content.read().decode()
        self.paths.append(path)
        if self.scripted.get(path):
            status, answer = self.scripted[path].pop(0)
        else:
            is_json = request.getHeader("Content-Type") == "application/json"
            body = json.loads(raw) if is_json else dict(parse_qsl(raw))
            body["bearer"] = (request.getHeader("Authorization") or "").removeprefix("Bearer ")
            status, answer = self._routes().get(path, lambda _: (404, {}))(body)
        if path == "/":
            request.setHeader("X-Authlib-Injector-API-Location", self.api_location)
        request.setResponseCode(status)
        return answer if isinstance(answer, bytes) else json.dumps(answer).encode()

    def _routes(self):
        return {
            "/devicecode": self._device_code,
            "/token": self._oauth_token,
            "/user/authenticate": self._xbox_user,
            "/xsts/authorize": self._xsts,
            "/authentication/login_with_xbox": self._login_with_xbox,
            "/minecraft/profile": self._profile,
            "/player/certificates": self._certificates,
            "/session/minecraft/join": self._join,
            f"{YGGDRASIL}/authserver/authenticate": self._authenticate,
            f"{YGGDRASIL}/authserver/refresh": self._refresh,
            f"{YGGDRASIL}/sessionserver/session/minecraft/join": self._join,
            "/chat/completions": self._complete,
        }

    def _issue(self):
        self._issued += 1
        return f"secret-{self._issued}"

    def _device_code(self, body):
        if (body["client_id"], body["scope"]) != (CLIENT_ID, "XboxLive.signin offline_access"):
            return 400, {"error": "unauthorized_client"}
        return 200, {
            "device_code": "secret-device",
            "user_code": "ABCD1234",
            "verification_uri": f"{self.url}/link",
            "expires_in": 10,
            "interval": 0.001,
        }

    def _oauth_token(self, body):
        field, expected = {
            "urn:ietf:params:oauth:grant-type:device_code": ("device_code", "secret-device"),
            "refresh_token": ("refresh_token", self.refresh_token),
        }[body["grant_type"]]
        if (body["client_id"], body[field]) != (CLIENT_ID, expected):
            return 400, {"error": "invalid_grant", "error_description": body[field]}
        self.refresh_token = self._issue()
        return 200, {"access_token": "secret-microsoft", "refresh_token": self.refresh_token}

    def _xbox_user(self, body):
        properties = {
            "AuthMethod": "RPS",
            "SiteName": "user.auth.xboxlive.com",
            "RpsTicket": "d=secret-microsoft",
        }
        return self._xbox(body, properties, "http://auth.xboxlive.com", "secret-xbox")

    def _xsts(self, body):
        properties = {"SandboxId": "RETAIL", "UserTokens": ["secret-xbox"]}
        return self._xbox(body, properties, "rp://api.minecraftservices.com/", "secret-xsts")

    def _xbox(self, body, properties, party, token):
        if (body["Properties"], body["RelyingParty"]) != (properties, party):
            return 401, {}
        return 200, {"Token": token, "DisplayClaims": {"xui": [{"uhs": "4242"}]}}

    def _login_with_xbox(self, body):
        if body["identityToken"] != "XBL3.0 x=4242;secret-xsts":
            return 401, {}
        self.token, self.bound = self._issue(), self.characters[0]
        return 200, {"access_token": self.token, "expires_in": 86400}

    def _profile(self, body):
        return (200, self.bound) if body["bearer"] == self.token else (401, {})

    def _certificates(self, body):
        if body["bearer"] != self.token:
            return 401, {}
        key = chat_key()
        private = key.private_bytes(der.Encoding.DER, der.PrivateFormat.PKCS8, der.NoEncryption())
        public = key.public_key().public_bytes(
            der.Encoding.DER, der.PublicFormat.SubjectPublicKeyInfo
        )
        return 200, {
            "keyPair": {
                "privateKey": _pem("PRIVATE", private),
                "publicKey": _pem("PUBLIC", public),
            },
            "publicKeySignature": "b25l",
            "publicKeySignatureV2": "dHdv",
            "expiresAt": "2033-05-18T03:33:20.123999999Z",
        }

    def _join(self, body):
        if (body["accessToken"], body["selectedProfile"]) != (self.token, self.bound["id"]):
            return REFUSED
        self.joins.append((body["selectedProfile"], body["serverId"]))
        return 204, b""

    def _authenticate(self, body):
        if (body["username"], body["password"]) != ("alex@example.org", PASSWORD):
            return REFUSED
        self._client_token = body["clientToken"]
        self.bound = self.characters[0] if len(self.characters) == 1 else None
        return self._grant()

    def _refresh(self, body):
        choice = body.get("selectedProfile")
        if body["clientToken"] != self._client_token or (choice and self.bound):
            return REFUSED
        self.bound = self.bound or choice
        return self._grant()

    def _grant(self):
        self.token = self._issue()
        chosen = {"selectedProfile": self.bound} if self.bound else {}
        return 200, {"accessToken": self.token, "availableProfiles": self.characters, **chosen}

    def _complete(self, body):
        if body["bearer"] != MODEL_KEY:
            return 401, {"error": {"message": f"Your api key: {body['bearer']} is invalid"}}
        return 200, {"choices": [{"message": {"content": "Hi"}}]}


@asynccontextmanager
async def account_service():
    service = AccountService()
    async with listening(Site(service, timeout=None)) as address:
        service.url = f"http://{address}"
        yield service
