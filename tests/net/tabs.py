"""The page in a tab of a real, headless Chromium."""

import time

from playwright.sync_api import expect

from tests.net.sharing import place_seen, until

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The address bar's hidden pages slow the start of each tab.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess,"
    # The flag replaces Playwright's own, so what that keeps off the network is named again.
    "MediaRouter,OptimizationHints,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,AimEnabled,"
    "PreconnectToSearch,NetworkTimeServiceQuerying,SkipListAccountsWithoutGaiaCookies,PaintHolding",
]
DESKTOP = {"viewport": {"width": 1024, "height": 640}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=60_000)


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


class Tab:
    def __init__(self, context, link, has_touch):
        self.context, self.has_touch = context, has_touch
        self.page, self.errors, self.requests = self.context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.sent = []  # the messages to the server
        self.page.on("websocket", lambda socket: socket.on("framesent", lambda text: self.sent.append(text)))
        self.page.set_default_timeout(60_000)
        self.page.goto(str(link))
        self._fingers = self.context.new_cdp_session(self.page)

    def wait_until_joined(self):
        until(lambda: self.errors or self.ask("page.session.isJoined && page.session.picture.size"))
        expect(self.page.locator("body.joined")).to_be_attached()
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

    def pixels(self, cells):
        """The color on screen at the middle of each cell."""
        colors = self.ask(
            f"""{[list(cell) for cell in cells]}.map((cell) => {{
                const [x, y] = page.camera.toScreen(page.camera.lattice.centerOf(cell)).map(Math.round);
                return [...board.getContext("2d").getImageData(x, y, 1, 1).data].slice(0, 3);
            }})"""
        )
        return dict(zip(cells, map(tuple, colors), strict=True))

    def pixel(self, cell):
        return self.pixels([cell])[cell]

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

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def middle_of(self, element):
        element.wait_for()
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, point):
        """Taps with a finger if the device has touch, and otherwise clicks."""
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    def double_tap(self, point):
        """The events carry their own times, so a busy machine cannot make two single taps of it."""
        (x, y), began = point, time.time()
        for index, is_down in enumerate((True, False, True, False)):
            when = {"timestamp": began + 0.05 * index}
            if self.has_touch:
                kind, fingers = ("touchStart", [{"x": x, "y": y}]) if is_down else ("touchEnd", [])
                self._fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers} | when)
            else:
                kind = "mousePressed" if is_down else "mouseReleased"
                click = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 + index // 2}
                self._fingers.send("Input.dispatchMouseEvent", click | when)

    def use(self, element):
        element.tap() if self.has_touch else element.click()

    def press(self, *names):
        for name in names:
            self.use(self.button(name))

    def type_into(self, selector, text):
        """Taps a field, and types over its text with whatever then has the keys."""
        self.use(self.page.locator(selector))
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)

    def rename(self, name):
        self.press("You")
        self.type_into("#name", f"{name}\n")

    def settle(self):
        """Waits until the server has answered all that the page has sent."""
        self.ask("page.session.edit([], [])")
        until(lambda: not self.ask("page.session.pending.length"))

    def is_in_sight(self, place):
        """Whether the board shows at a place, given as an expression, and for a finger's width around it."""
        return self.ask(
            f"""[[-16, -16], [16, -16], [-16, 16], [16, 16]].every(([dx, dy]) => {{
                const [x, y] = page.camera.toScreen({place});
                const {{ left, top, right, bottom }} = hint.getBoundingClientRect();
                const isUnderHint = x + dx > left && x + dx < right && y + dy > top && y + dy < bottom;
                return document.elementFromPoint(x + dx, y + dy) === board && !isUnderHint;
            }})"""
        )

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
