// The round's clock. It runs on from the server's count, so a device's own time never matters.
const seen = new WeakMap();

function tick() {
  const clock = document.querySelector(".clock");
  if (!clock) return;
  if (!seen.has(clock)) seen.set(clock, Date.now());
  const elapsed = Number(clock.dataset.elapsed) + Math.floor((Date.now() - seen.get(clock)) / 1000);
  const allowed = Number(clock.dataset.allowed);
  const over = allowed > 0 && elapsed > allowed;
  const seconds = Math.abs(allowed - elapsed);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("over", over);
  clock.querySelector("[role=timer]").textContent = allowed ? `${time} ${over ? "over" : "left"}` : time;
}

tick();
setInterval(tick, 1000);
document.addEventListener("live:shown", tick);
