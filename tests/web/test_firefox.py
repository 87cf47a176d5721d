"""The main paths once more, in Firefox."""

from functools import partial

from marionette_driver import By, Wait

from web.pages import link, saving

MIDDLE_OF_CELL = """
    const [holder, row, col] = arguments;
    const board = document.querySelector(`${holder} .board`);
    const point = new DOMPoint(100 * col + 50, 100 * row + 50);
    const { x, y } = point.matrixTransform(board.getScreenCTM());
    return [Math.round(x), Math.round(y)];
"""
# The driver's own `text` takes seconds over a list as long as the catalogue.
VISIBLE_TEXT = """
    const [node] = arguments;
    const isVisible = node.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return isVisible ? node.innerText : "";
"""


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        driver.timeout.implicit = 30
        driver.set_window_rect(width=1200, height=900)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()

    def sees(self, **texts):
        for name, text in texts.items():
            read = partial(
                self.driver.execute_script, VISIBLE_TEXT, [self.find(f"#{name.replace('_', '-')}")]
            )
            wait = Wait(self.driver, timeout=30, interval=0.02)
            wait.until(lambda _, read=read, text=text: text in read(), message=text)

    def drag(self, holder, *cells):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        for number, cell in enumerate(cells):
            mouse.pointer_move(*self.driver.execute_script(MIDDLE_OF_CELL, [holder, *cell]))
            if number == 0:
                mouse.pointer_down()
        mouse.pointer_up().perform()

    def press(self, key):
        self.driver.actions.sequence("key", "keyboard").key_down(key).key_up(key).perform()


def test_playing_editing_and_the_lab(firefox, api):
    user = Visitor(firefox)
    firefox.navigate(f"{api.base_url}#{link('A.B/#../#..//..A/.../...', metric='move')}")
    user.sees(distance="2")
    user.drag("#board", (0, 2), (2, 2), (2, 1))
    user.sees(made="1", distance="1")
    firefox.refresh()
    user.sees(made="1", distance="1")
    user.press("n")
    user.sees(victory_note="2 moves: none fewer will do")

    user.click("#tab-edit")
    user.sees(verdict="Solvable: 2 moves")
    user.click("#clear")
    user.sees(verdict="Draw a piece", loss="Removed pieces A and B")
    user.drag("#draft", (0, 0), (1, 1))
    user.sees(verdict="Give a piece a goal")
    firefox.refresh()
    user.sees(verdict="Give a piece a goal")
    user.click("#tools [value=goal]")
    user.drag("#draft", (0, 0), (1, 1))
    user.sees(verdict="Solvable: 1 move")
    user.click("#open-share")
    user.find("#copy-text:enabled")
    assert user.find("#written").get_property("value") == "AA.\nAA.\n...\n\n...\n.AA\n.AA\n"
    user.click("#share-dialog [aria-label=Close]")

    user.click("#tab-lab")
    user.click("#metrics [value=step]")
    user.click("#open-catalogue")
    user.sees(catalogue="116 steps")
    user.click("#catalogue [value=heng-dao-li-ma]")
    user.sees(verdicts="988 positions", distance="116")
    user.click("#search-toggle")
    user.sees(lesson=f"corridor expands {saving('corridor')} fewer")
    user.click("#search-step")
    user.sees(g="1")
    user.click("#table [data-name=corridor] td button")
    user.sees(claim="corridor is not consistent")
    firefox.go_back()
    user.sees(title="Sword Drawn")
