// On https only: an open game reloads offline, and the screen stays awake at the table.

// A first visit's files were fetched before the worker existed, so it is told to keep them.
addEventListener("load", async () => {
  await navigator.serviceWorker?.register("/service-worker.js");
  const registration = await navigator.serviceWorker?.ready;
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  registration?.active.postMessage([location.href, ...files]);
});

function stayAwake() {
  // A phone low on battery may refuse the wake lock.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

if (document.body.dataset.stream) {
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
}
