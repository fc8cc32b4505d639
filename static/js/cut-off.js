// A page whose link has been replaced gets no more news, and must not blame the signal.
const NOTICE = `<p><b>This device's link no longer works.</b> The page has stopped updating.
  The host may have replaced the link: ask for the new one, and open it here.</p>
  <a class="button" href="/join">Paste the new link</a>`;

export const cutOff = () => document.getElementById("cut-off");

/** An EventSource does not say why it was refused, so ask again. */
export async function checkLink(streamUrl) {
  const asking = new AbortController();
  const answer = await fetch(streamUrl, { signal: asking.signal }).catch(() => null);
  asking.abort();
  if (answer?.status !== 404 || cutOff()) return;
  const notice = Object.assign(document.createElement("section"), { id: "cut-off", innerHTML: NOTICE });
  notice.setAttribute("role", "alert");
  document.querySelector("main").before(notice);
  document.body.classList.remove("out-of-touch");
}
