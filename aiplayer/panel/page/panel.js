// All text goes in by textContent. The security policy makes any other way an error.
import { WORDS } from "/words.js";

const STATE_MS = 300;
const MAPS_MS = 500;
const PATIENCE_MS = 10000;
const GIVE_MS = 1000; // for which an item's buttons rest after a click
const LINES_KEPT = 200;

const token = new URLSearchParams(location.search).get("token");
const $ = (id) => document.getElementById(id);
const all = (selector) => document.querySelectorAll(selector);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let language = localStorage.getItem("language") ?? (/^zh/i.test(navigator.language) ? "zh" : "en");
let state = null;
let past = null;
let pastKey = null; // the state and the language that `past` was asked for
let trouble = null; // why the bot cannot be reached
let lastLine = 0;
const giving = new Set(); // the items whose buttons rest

function word(key, facts = {}) {
  const words = Object.hasOwn(WORDS, key) ? WORDS[key][language === "zh" ? 1 : 0] : key;
  return words.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

// Text that has not changed is left alone, so that it can be selected.
function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function say(element, text) {
  write(element, text);
  element.hidden = !text;
}

const fresh = (template) => $(template).content.firstElementChild.cloneNode(true);

// Rows are kept by key, so that a click or the focus outlives an update.
function list(parent, template, entries, keyOf, fill) {
  const keys = entries.map((entry, index) => String(keyOf(entry, index)));
  const old = new Map([...parent.children].map((row) => [row.dataset.key, row]));
  for (const [key, row] of old) if (!keys.includes(key)) row.remove();
  entries.forEach((entry, index) => {
    const row = old.get(keys[index]) ?? fresh(template);
    row.dataset.key = keys[index];
    fill(row, entry, index);
    if (parent.children[index] !== row) parent.insertBefore(row, parent.children[index] ?? null);
  });
}

// Throws an error whose message is a key of WORDS.
async function call(path, query = {}, body = undefined) {
  const response = await fetch(`/api/${path}?${new URLSearchParams({ language, ...query })}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}` },
    body: body && JSON.stringify({ language, ...body }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error("gone");
  });
  if (response.ok) return response;
  const refusal = `refused_${response.headers.get("X-Refusal")}`;
  throw new Error(refusal in WORDS ? refusal : "refused_fault");
}

const read = async (path, query) => (await call(path, query)).json();

async function act(request) {
  try {
    await call("do", {}, request);
    say($("refusal"), "");
    $("scroll").scrollTop = $("scroll").scrollHeight;
    return true;
  } catch (error) {
    say($("refusal"), word(error.message));
    return false;
  }
}

function showWords() {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  for (const each of all("[data-word]")) write(each, word(each.dataset.word));
  for (const each of all("[data-label]")) each.ariaLabel = word(each.dataset.label);
  for (const each of all("[data-hint]")) each.placeholder = word(each.dataset.hint);
  for (const each of all("[data-empty]")) each.dataset.note = word(each.dataset.empty);
  for (const each of all("#lines .heard.own small")) write(each, word("you"));
}

function show() {
  const link = trouble ?? state?.link ?? "joining";
  const playing = link === "playing";
  say($("notice"), playing ? "" : word(link, { why: state?.why_lost }));
  document.body.classList.toggle("stale", !playing);
  document.title = state?.name ? `${state.name} · aiplayer` : "aiplayer";
  write($("name"), state?.name ?? "aiplayer");
  if (state?.body) {
    showBody(state.body);
    showPlan(state.task, state.waiting);
    list($("items"), "item", state.backpack, (each) => each.item, showItem);
  }
  const stage = state?.paused ? word("paused") : state?.body?.stage;
  write($("stage"), playing ? stage : word(link === "silent" ? "cut_off" : "offline"));
  $("stage").classList.toggle("running", playing && !state.paused);
  for (const each of all(".acts")) {
    each.disabled = Boolean(trouble) || !state?.body || giving.has(each.dataset.item);
  }
  if (past) showPast();
}

function showBody(body) {
  const [x, y, z] = body.position;
  const time = body.dimension === "overworld" ? [word(body.night ? "night" : "day")] : [];
  write($("place"), [`${x} ${y} ${z}`, word(body.dimension), ...time].join(" · "));
  write($("depth"), word("cut_at", { y }));
  write($("sight"), word(body.sight));
  write($("target"), [word("target"), ...(body.target ?? [])].join(" "));
  write($("free"), word("free", { count: body.free_slots }));
  for (const vital of ["health", "food"]) {
    const points = Math.ceil(body[vital]);
    $(vital).ariaValueNow = points;
    $(vital).firstElementChild.style.width = `${Math.min(100, 5 * points)}%`;
    write($(`${vital}-count`), points);
  }
}

function showPlan(task, waiting) {
  const steps = task ? [...task.done, ...task.ahead] : [];
  const done = task?.done.length ?? 0;
  const before = $("steps").querySelector(".now");
  list($("steps"), "step", steps, (_, index) => index, (row, step, index) => {
    write(row, step);
    row.className = index < done ? "done" : index === done && !task.outcome ? "now" : "";
  });
  const now = $("steps").querySelector(".now");
  if (now && now !== before) $("steps").scrollTop = now.offsetTop - $("steps").clientHeight / 2;
  const parts = task ? [task.outcome ? word(task.outcome) : `${done}/${steps.length}`, task.time] : [];
  write($("job"), task?.job ?? "");
  write($("progress"), parts.join(" · "));
  $("bar").value = task?.outcome === "done" ? 1 : done / Math.max(1, steps.length);
  $("bar").className = task?.outcome ?? "";
  say($("waiting"), waiting.length ? word("waiting", { jobs: waiting.join(" · ") }) : "");
}

function showItem(row, { item, name, count, left }) {
  write(row.querySelector(".name"), name);
  write(row.querySelector("b"), count);
  Object.assign(row.querySelector("meter"), {
    hidden: left === null,
    value: left ?? 0,
    title: word("durability"),
  });
  for (const [kind, given] of [["one", 1], ["all", count]]) {
    const button = row.querySelector(`.${kind}`);
    write(button, word(`give_${kind}`));
    button.ariaLabel = `${button.textContent}: ${name}`;
    button.dataset.item = item;
    // By the second click of a double one, another item's button may lie under the pointer.
    button.onclick = (event) => event.detail > 1 || give(item, given);
  }
}

async function give(item, count) {
  if (giving.has(item)) return;
  giving.add(item);
  show();
  await Promise.all([act({ do: "give", item, count }), sleep(GIVE_MS)]);
  giving.delete(item);
  show();
}

function showTalk({ lines, name, streamed, thinking }) {
  const scroll = $("scroll");
  const following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40;
  for (const { n, kind, player, text } of lines) {
    const row = fresh("line");
    const speaker = kind === "heard" ? (player ?? word("you")) : player ? `${name} → ${player}` : name;
    row.className = player ? kind : `${kind} own`;
    write(row.firstElementChild, speaker);
    write(row.lastElementChild, text);
    $("lines").append(row);
    lastLine = n;
  }
  while ($("lines").children.length > LINES_KEPT) $("lines").firstElementChild.remove();
  say($("streamed"), streamed || (thinking ? word("thinking") : ""));
  if (following) scroll.scrollTop = scroll.scrollHeight;
}

function showPast() {
  list($("runs"), "run", past.runs, (run) => `${run.id} ${run.outcome} ${language}`, showRun);
  list($("lessons"), "lesson", past.lessons, (_, index) => index, (row, lesson) => {
    const status = word(lesson.status);
    write(row.querySelector(".advice"), lesson.advice);
    write(row.querySelector(".tag"), lesson.in_use ? word("in_use", { status }) : status);
    row.querySelector(".tag").className = `tag ${lesson.status}`;
  });
  showModel(past.model);
}

function showRun(row, run) {
  const [button, answer] = [row.querySelector("button"), row.querySelector(".answer")];
  write(row.querySelector(".id"), `#${run.id}`);
  write(row.querySelector(".order"), run.order);
  write(row.querySelector(".time"), run.time);
  write(row.querySelector(".tag"), word(run.outcome));
  write(button, word("why"));
  row.querySelector(".tag").className = `tag ${run.outcome}`;
  row.title ||= new Date(run.started).toLocaleString(document.documentElement.lang);
  button.onclick = async () => {
    const ask = () => read("why", { run: run.id }).then((reply) => reply.answer);
    say(answer, answer.hidden ? await ask().catch((error) => word(error.message)) : "");
    button.ariaExpanded = !answer.hidden;
  };
}

function showModel(model) {
  const today = model?.today;
  write($("model-name"), model?.name ?? "");
  $("usage").hidden = !today;
  if (!today) return write($("model-note"), word(model ? "model_unknown" : "model_off"));
  write($("calls"), today.calls);
  write($("tokens"), today.tokens.toLocaleString("en"));
  write($("cost"), `$${today.cost.toFixed(4)}`);
  write($("model-note"), word("model_note", { cap: model.cap.toLocaleString("en"), ...model.prices }));
}

async function refresh() {
  try {
    state = await read("state", { after: lastLine });
    trouble = null;
    showTalk(state);
    const key = `${state.revision} ${state.link} ${state.paused} ${language}`;
    if (key !== pastKey) [past, pastKey] = [await read("history"), key];
  } catch (error) {
    if (error.message !== "refused_rate") trouble = error.message in WORDS ? error.message : "gone";
  }
  show();
}

async function drawMaps() {
  if (trouble || !state?.body) return;
  for (const view of ["above", "cut"]) {
    const picture = await call(`${view}.png`)
      .then((response) => response.blob())
      .then(createImageBitmap)
      .catch(() => null); // the old picture stays, and `refresh` says what is wrong
    if (picture) $(view).getContext("bitmaprenderer").transferFromImageBitmap(picture);
  }
}

// A page that nobody looks at asks for nothing.
async function repeat(work, ms) {
  for (;;) {
    if (!document.hidden) await work();
    await sleep(trouble ? 2000 : ms);
  }
}

$("order").onsubmit = async (event) => {
  event.preventDefault();
  const text = $("text").value;
  $("text").value = "";
  if (!(await act({ do: "order", text }))) $("text").value ||= text;
};
for (const button of all("[data-do]")) button.onclick = () => act({ do: button.dataset.do });
$("language").onclick = () => {
  language = language === "zh" ? "en" : "zh";
  localStorage.setItem("language", language);
  showWords();
  show();
};

showWords();
repeat(refresh, STATE_MS);
repeat(drawMaps, MAPS_MS);
