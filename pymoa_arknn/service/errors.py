"""How the service says no."""

from starlette.responses import JSONResponse


class Refusal(Exception):
    """A request that was not carried out, with its HTTP status."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status


def response(refusal: Refusal) -> JSONResponse:
    headers = {"WWW-Authenticate": "Bearer"} if refusal.status == 401 else None
    return JSONResponse({"error": str(refusal)}, refusal.status, headers)
