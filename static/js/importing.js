// Shows how far a long import has got while its form is on its way.
const POLL_MS = 400;

addEventListener("submit", ({ target: form, submitter }) => {
  if (!submitter?.matches("[data-import]")) return;
  const meter = form.querySelector("[data-progress]");
  meter.hidden = false;
  follow(meter, `${meter.dataset.progress}?key=${form.elements.key.value}`);
});

// Coming back to the page finds it as it was left, bar and all.
addEventListener("pageshow", () => {
  for (const meter of document.querySelectorAll("[data-progress]")) meter.hidden = true;
});

async function follow(meter, url) {
  while (meter.isConnected && !meter.hidden) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      const { done, total } = await (await fetch(url)).json();
      if (!total) continue;
      Object.assign(meter.querySelector("progress"), { max: total, value: done });
      meter.querySelector("span").textContent = `Game ${done.toLocaleString()} of ${total.toLocaleString()}`;
    } catch {
      // The import goes on without its bar.
    }
  }
}
