"""Using the page as a visitor does."""

from urllib.parse import urlencode

from playwright.sync_api import expect

import huarong

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def expanded(heuristic):
    """How many positions of the classic A* expands, which hangs on how it breaks ties."""
    return huarong.solve("classic", algo="astar", heuristic=heuristic).expanded


def saving(heuristic, over="manhattan"):
    return f"{round(100 * (1 - expanded(heuristic) / expanded(over)), 1):g}%"


def link(puzzle, **more):
    return urlencode({"puzzle": puzzle, **more})


def piece(page, label):
    return page.locator(f'#board .piece[data-label="{label}"]')


def expect_at(page, label, row, col):
    expect(piece(page, label)).to_have_attribute("data-row", str(row))
    expect(piece(page, label)).to_have_attribute("data-col", str(col))


def points(page, holder, cells):
    """The middles of these cells on the screen."""
    return page.locator(f"{holder} .board").evaluate(
        """(board, cells) => cells
            .map(([row, col]) => new DOMPoint(100 * col + 50, 100 * row + 50))
            .map((point) => point.matrixTransform(board.getScreenCTM()))
            .map(({ x, y }) => [x, y])""",
        [list(cell) for cell in cells],
    )


def drag(page, *cells, holder="#board"):
    frame = page.locator("#easel" if holder == "#draft" else holder)
    expect(frame).to_have_attribute("aria-busy", "false")
    frame.scroll_into_view_if_needed()
    first, *rest = points(page, holder, cells)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point, steps=3)
    page.mouse.up()


def paste(page, text):
    page.click("#open-paste")
    page.fill("#pasted", text)
    page.click("#load-pasted")


def shows(page, **texts):
    """Wait until the element with each id holds just that text."""
    for name, text in texts.items():
        expect(page.locator(f"#{name.replace('_', '-')}")).to_have_text(str(text))


def says(page, **texts):
    for name, text in texts.items():
        expect(page.locator(f"#{name.replace('_', '-')}")).to_contain_text(text)


def draw(page, tool, *cells):
    page.click(f"#tools [value={tool}]")
    drag(page, *cells, holder="#draft")


def resize(page, **sides):
    for side, size in sides.items():
        page.fill(f"#{side}", str(size))
        page.keyboard.press("Enter")


def pick(page, name):
    page.click("#open-catalogue")
    page.click(f'#catalogue [value="{name}"]')


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def shared(page, part="link"):
    """The link's fragment, or the text, that Share gives."""
    page.click("#open-share")
    expect(page.locator("#copy-text")).to_be_enabled()
    value = page.input_value(f"#{part}")
    page.keyboard.press("Escape")
    expect(page.locator("#share-dialog")).to_be_hidden()
    return value.partition("#")[2] if part == "link" else value


class Held:
    """Keeps a route's requests from the server until `release`."""

    def __init__(self, page, route):
        self._page, self._routes, self._is_open = page, [], False
        page.route(f"**/api/{route}", self._take)
        # The page may learn of a route a moment later. A request of our own takes that long.
        page.evaluate("fetch('api/catalogue').then(() => {}, () => {})")

    def _take(self, route):
        if self._is_open:
            route.continue_()
        else:
            self._routes.append(route)

    def release(self):
        self._is_open = True
        for route in self._routes:
            route.continue_()
