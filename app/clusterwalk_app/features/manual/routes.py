"""The manual's pages and pictures."""

from fastapi import APIRouter, HTTPException, Request, Response

from clusterwalk_app.features.manual.pages import contents, files, read_page
from clusterwalk_app.web.responses import page, root_of
from clusterwalk_app.web.scheduler import scheduler_of

router = APIRouter(include_in_schema=False)


def _answer(request: Request, address: str) -> Response:
    if address not in files():
        raise HTTPException(404)
    if address.endswith(".png"):
        picture = files()[address].read_bytes()
        return Response(picture, media_type="image/png", headers={"Cache-Control": "max-age=3600"})
    return page(request, "manual/page.html", page=read_page(address, root_of(request)), contents=contents())


@router.get("/manual")
@router.get("/manual/{name:path}")
async def manual(request: Request) -> Response:
    address = f"manual/{request.path_params.get('name', '')}".removesuffix("/")
    return await scheduler_of(request).light(lambda: _answer(request, address))
