"""Two taps in one place, as from a finger that bounces."""

import time

GAPS = (120, 250, 400)

# A test taps faster than any person, and a busy machine slower, so taps carry a time of our
# choosing: `tap-gap` ms after the one before, or else a whole second.
TIMED_TAPS = """(() => {
  const read = (name) => { try { return sessionStorage.getItem(name); } catch { return null; } };
  addEventListener("mousedown", (event) => {
    const [gap, before] = [read("tap-gap"), Number(read("tap-time"))];
    const ahead = gap === null ? 1000 : before + Number(gap) - Date.now();
    Object.defineProperty(event, "timeStamp", { value: performance.now() + ahead });
    // Chromium scales a click that it is sent mid-navigation as if the page were 980px wide.
    const point = gap !== null && JSON.parse(read("tap-point"));
    if (point) {
      Object.defineProperty(event, "clientX", { value: point[0] });
      Object.defineProperty(event, "clientY", { value: point[1] });
    }
    try { sessionStorage.setItem("tap-time", Date.now()); } catch {}
  }, true);
})()"""


def hurry(page, gap):
    """From now on each tap comes `gap` ms after the last; with None, at leisure."""
    if gap is None:
        page.evaluate("sessionStorage.removeItem('tap-gap')")
    else:
        page.evaluate("gap => sessionStorage.setItem('tap-gap', gap)", gap)


def double_tap(control, gap, across=0.5):
    """Tap a control twice, that far across. The longer the gap, the surer that the answer is in."""
    page = control.page
    control.tap(trial=True)
    box = control.bounding_box()
    point = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
    page.evaluate(
        """([gap, point]) => {
          sessionStorage.removeItem("tap-gap");
          sessionStorage["tap-point"] = JSON.stringify(point);
          addEventListener("mouseup", () => (sessionStorage["tap-gap"] = gap), { once: true });
        }""",
        [gap, list(point)],
    )
    # Chromium may never answer a touch sent while it changes page. The guard hears both alike.
    with _Requests(page) as requests:
        page.mouse.click(*point)
        page.wait_for_timeout(gap)
        if gap > GAPS[0]:
            requests.wait()
        page.mouse.click(*point)
        page.wait_for_timeout(50)
        requests.wait()
    hurry(page, None)
    page.evaluate("sessionStorage.removeItem('tap-point')")


class _Requests:
    """Those that a page has on their way, its stream aside."""

    def __init__(self, page):
        self.page, self.open = page, set()
        self.listeners = {
            "request": lambda sent: sent.resource_type == "eventsource" or self.open.add(sent),
            "requestfinished": lambda sent: self.open.discard(sent),
            "requestfailed": lambda sent: self.open.discard(sent),
            # Those that the last page left behind are never heard of again.
            "domcontentloaded": lambda _: self.open.clear(),
        }

    def __enter__(self):
        for event, listener in self.listeners.items():
            self.page.on(event, listener)
        return self

    def __exit__(self, *exception):
        for event, listener in self.listeners.items():
            self.page.remove_listener(event, listener)

    def wait(self):
        deadline, quiet = time.monotonic() + 15, 0
        while quiet < 2:
            assert time.monotonic() < deadline, self.open
            self.page.wait_for_timeout(25)
            quiet = 0 if self.open else quiet + 1
        self.page.wait_for_load_state()
