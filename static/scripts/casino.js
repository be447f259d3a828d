// Every page works without this file. It adds in-place updates, letter keys, announcements for
// screen readers and a guard against double clicks. It knows no rule of any game.
const $ = (selector, root = document) => root.querySelector(selector);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const fieldsOf = (form, button) => new URLSearchParams(new FormData(form, button));
let busy = false;
let timer;

// Sending a form again is safe: the server acts on each move number, or question, only once.
async function fetchPage(url, options) {
  for (;;) {
    try {
      const response = await fetch(url, options);
      const page = await parse(response);
      $("#offline").hidden = true;
      // A form that is answered in place, not by a redirect, has no address to come back to.
      return { page, url: options && !response.redirected ? location.href : response.url };
    } catch {
      $("#offline").hidden = false;
      await pause(1000);
    }
  }
}

async function visit(address, options) {
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  const focused = document.activeElement.id;
  const { page, url } = await fetchPage(address, options);
  busy = false;
  const [old, fresh] = [$("#page"), $("#page", page)];
  if (!fresh) return location.assign(url);
  const played = fresh.dataset.turn !== old.dataset.turn;
  if (!played) fresh.classList.add("still");
  // A bet that was typed but not sent outlives a change of coach or an answered count.
  const [typed, field] = [$("#bet"), $("#bet", fresh)];
  if (typed && field && !played && !options?.body.has("bet")) field.value = typed.value;
  const moved = new URL(url).pathname !== location.pathname;
  history[moved ? "pushState" : "replaceState"](null, "", url);
  document.title = page.title;
  for (const element of fresh.querySelectorAll("[autofocus]")) {
    element.autofocus = false;
    element.dataset.focus = "";
  }
  old.replaceWith(fresh);
  if (moved || played) scrollTo(0, 0);
  prepare();
  const same = focused && document.getElementById(focused);
  const kept = $("[aria-invalid]") ?? (same && same.matches(":not(:disabled, [data-fleeting])") ? same : null);
  (kept ?? $("main")).focus({ preventScroll: !kept });
  $("#announcer").textContent = "";
  // The focus moves on only after the last card, so that a second Enter cannot skip a result.
  await Promise.allSettled(fresh.getAnimations({ subtree: true }).map((each) => each.finished));
  if (!fresh.isConnected) return;
  if (document.activeElement === $("main")) $("[data-focus]")?.focus();
  if (played || !$(".play")) announce($("[data-announce]"));
  else if ($("#coach-line")?.innerText !== $("#coach-line", old)?.textContent) announce($("#coach-line"));
}

async function announce(news) {
  await pause(30); // so that the same words twice running are still read out twice
  if (news?.isConnected) $("#announcer").textContent = news.dataset.announce || news.innerText;
}

// House edges are worked out in the background, and filled in here when they are ready.
async function fillInEdges(page) {
  for (let tries = 0; tries < 30 && $("[data-pending]", page); tries++) {
    await pause(600);
    if (!page.isConnected) return;
    const later = await fetch(location.href).then(parse, () => null);
    for (const pending of page.querySelectorAll("[data-pending]")) {
      const ready = later?.getElementById(pending.id);
      if (ready) pending.replaceWith(ready);
    }
  }
}

// A form that has a preview shows it as each choice is made, leaving the choices alone.
let previewing;
async function preview(button) {
  previewing?.abort();
  previewing = new AbortController();
  const request = { method: "POST", body: fieldsOf(button.form, button), signal: previewing.signal };
  const page = await fetch(button.form.action, request).then(parse).catch(() => null);
  const fresh = page?.getElementById(button.dataset.previews);
  if (!fresh || !button.isConnected) return;
  for (const radio of button.form.querySelectorAll("[type=radio]")) radio.defaultChecked = radio.checked;
  document.getElementById(fresh.id).replaceWith(fresh);
  announce(fresh);
}

const keysAreOn = () => localStorage.getItem("casino-keys") !== "off";

let shown;
function prepare() {
  shown = location.pathname + location.search;
  document.body.classList.toggle("keys-on", keysAreOn());
  if ($("#keys")) {
    $("#keys").checked = keysAreOn();
    $("#keys").parentElement.hidden = false;
  }
  const next = $("[data-after]");
  if (next) timer = setTimeout(() => next.click(), next.dataset.after);
  fillInEdges($("#page"));
}

function addChip(button) {
  const field = button.form.elements.bet;
  if (!/^\d{0,6}$/.test(field.value)) return false; // the server reads every other spelling
  const most = Number(field.dataset.most);
  const named = { clear: "", max: most };
  field.value = named[button.value] ?? Math.min(Number(field.value) + Number(button.value), most);
  $("#announcer").textContent = `Bet $${field.value || 0}`;
  return true;
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, a[data-swap]");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // At localhost the next page arrives between the two clicks of a double click.
  const doubled = event.detail > 1 && !target.closest("[data-repeatable]");
  if (doubled || (target.name === "chip" && addChip(target))) return event.preventDefault();
  if (target.href) {
    event.preventDefault();
    visit(target.href);
  }
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("swap" in form.dataset)) return;
  event.preventDefault();
  visit(form.action, { method: "POST", body: fieldsOf(form, event.submitter) });
});

document.addEventListener("change", ({ target }) => {
  const button = target.form && $("[data-previews]", target.form);
  if (button) preview(button);
  if (target.id === "keys") {
    localStorage.setItem("casino-keys", target.checked ? "on" : "off");
    document.body.classList.toggle("keys-on", target.checked);
  }
});

document.addEventListener("keydown", (event) => {
  const presses = event.key === "Enter" || (event.key === " " && event.target.matches("button"));
  if (event.repeat && presses) return event.preventDefault();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || !keysAreOn()) return;
  // One "next card" too many must not land in the answer.
  if (event.key === "c" && event.target.matches("#answer") && !event.target.value) event.preventDefault();
  if (!/^[a-z]$/i.test(event.key) || event.target.matches("input[type=text]")) return;
  $(`[aria-keyshortcuts="${event.key.toUpperCase()}"]:not(:disabled)`)?.click();
});

addEventListener("popstate", () => location.pathname + location.search === shown || location.reload());
document.body.classList.add("scripted");
prepare();
announce($(".drill [data-announce]"));
