"""The page in a tab of a real, headless Chromium."""

from playwright.sync_api import expect

from tests.net.sharing import place_seen, until

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"viewport": {"width": 1024, "height": 640}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=60_000)


class Tab:
    def __init__(self, context, link):
        self.context = context
        self.page, self.errors, self.requests = self.context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.set_default_timeout(60_000)
        self.page.goto(str(link))
        self._fingers = self.context.new_cdp_session(self.page)

    def wait_until_joined(self):
        expect(self.page.locator("body.joined")).to_be_attached()
        until(lambda: self.errors or self.ask("page.session.picture.size"))
        assert self.errors == []

    def ask(self, expression):
        return self.page.evaluate(f"import('./page/main.js').then(({{ page }}) => {expression})")

    def cells(self):
        listed = self.ask(
            """[...page.session.picture.bytes.subarray(0, page.session.picture.size)].flatMap((color, i) => {
                const { x, y, width } = page.session.picture.view;
                return color ? [[x + (i % width), y + Math.floor(i / width), color]] : [];
            })"""
        )
        return {(x, y): color for x, y, color in listed}

    def point(self, cell):
        return self.ask(f"page.camera.toScreen(page.camera.lattice.centerOf({list(cell)}))")

    def pixel(self, point):
        x, y = map(round, point)
        return tuple(self.ask(f"[...board.getContext('2d').getImageData({x}, {y}, 1, 1).data]")[:3])

    def drag(self, start, end, button="left"):
        self.page.mouse.move(*self.point(start))
        self.page.mouse.down(button=button)
        self.page.mouse.move(*self.point(end), steps=2)
        self.page.mouse.up(button=button)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self._fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    def swipe(self, starts, ends):
        self.touch("Start", *starts)
        self.touch("Move", *ends)
        self.touch("End")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def layout_faults(self):
        """Each button must be on screen, large enough for a finger, uncovered, and hold its whole label."""
        return self.page.evaluate(
            """[...([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body)
                .querySelectorAll("button, #stick")].filter((button) => {
                const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
                const spots = [0.2, 0.5, 0.8].map((share) => [left + share * width, top + height / 2]);
                const isOnTop = spots.every((spot) => button.contains(document.elementFromPoint(...spot)));
                const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
                const isWhole = Math.min(width, height) >= 32 && button.scrollWidth <= width + 1;
                const isShown = button.checkVisibility({ visibilityProperty: true });
                return isShown && !(isOnScreen && isOnTop && isWhole);
            }).map((button) => button.id || button.textContent)"""
        )

    def shows(self, text):
        """Waits until a notice has the text, with nothing drawn over it."""
        notice = self.page.locator(".notice", has_text=text)
        expect(notice).to_be_visible()
        return notice.evaluate(
            """(notice) => {
                const { left, top, height } = notice.getBoundingClientRect();
                notice.style.pointerEvents = "auto";
                const isOnTop = notice.contains(document.elementFromPoint(left + 20, top + height / 2));
                notice.style.pointerEvents = "";
                return isOnTop;
            }"""
        )


def place_of(tab, watcher):
    player = tab.ask("page.session.player")
    return until(lambda: place_seen(watcher, player))
