// Uses the panel in headless Chromium as its owner would, and prints what it saw as JSON.
// It prints "waiting for the end" when the bot is to be ended.
const { chromium } = require("playwright-core");

const [executablePath, url, markup] = process.argv.slice(2);
const seen = { requests: [], errors: [] };

async function open(browser, locale, width) {
  const page = await browser.newPage({ locale, viewport: { width, height: 900 } });
  page.setDefaultTimeout(60000);
  page.on("request", (request) => seen.requests.push(request.url()));
  page.on("pageerror", (error) => seen.errors.push(error.message));
  page.on("console", (line) => /Security Policy|Trusted/.test(line.text()) && seen.errors.push(line.text()));
  await page.goto(url);
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

async function order(page, text) {
  await page.fill("#text", text);
  await page.press("#text", "Enter");
}

function coloursIn(canvas) {
  const copy = new OffscreenCanvas(768, 512).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  return new Set(new Uint32Array(copy.getImageData(0, 0, 768, 512).data.buffer)).size;
}

async function work(page) {
  await page.getByRole("button", { name: "Give 1: Diamond" }).dblclick();
  await shows(page, "#lines .said", "Delivered 1 diamond");
  await order(page, "make me an iron pickaxe");
  await shows(page, "#job", "iron pickaxe");
  await shows(page, "#steps .done", "craft");
  seen.progress = await page.locator("#bar").evaluate((bar) => bar.value);
  seen.steps = await texts(page, "#steps li");
  await page.getByRole("button", { name: "Stop" }).click();
  await shows(page, "#progress", "stopped");
  await page.locator("#runs li", { hasText: "stopped" }).getByRole("button").click();
  await shows(page, ".answer", "Run");
  seen.why = await page.locator(".answer:visible").textContent();
  seen.colours = [];
  for (const map of await page.locator("canvas").all()) seen.colours.push(await map.evaluate(coloursIn));
  await order(page, markup);
  await page.locator("#lines .heard.own", { hasText: markup }).waitFor();
  seen.heard = await texts(page, "#lines .heard .bubble");
}

// No server here names a player or an item so, so the replies are doctored on their way.
async function meetMarkupEverywhere(page) {
  const doctor = (path, change) =>
    page.route(`**/api/${path}?*`, async (route) => {
      const json = await (await route.fetch()).json();
      await route.fulfill({ json: { ...json, ...change(json) } });
    });
  await doctor("history", ({ runs }) => ({
    runs: [{ ...runs[0], id: "99", order: markup }],
    lessons: [{ advice: markup, status: "validated", in_use: true }],
    model: { name: markup, cap: 500000, today: { calls: 3, tokens: 2760, cost: 0.00104 }, prices: {} },
  }));
  await doctor("state", ({ body }) => ({
    name: markup,
    link: "lost",
    why_lost: markup,
    streamed: markup,
    revision: -1,
    lines: [{ n: 999, kind: "heard", player: markup, text: "hello" }],
    body: { ...body, dimension: markup },
    backpack: [{ item: "odd", name: markup, count: 1, left: null }],
    task: { job: markup, time: "0:01", outcome: null, done: [], ahead: [markup] },
    waiting: [markup],
  }));
  const places = "#name #notice #streamed #lines>li>small #place .name #job #steps #waiting .order .advice #model-name";
  for (const place of places.split(" ")) await shows(page, place, markup);
  seen.cost = await page.textContent("#cost");
  seen.made = await page.locator("body img:not([src='/icon.svg']), body script, body u").count();
  await page.unrouteAll({ behavior: "ignoreErrors" });
}

async function main() {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  try {
    const page = await open(browser, "en-GB", 1440);
    await work(page);
    await meetMarkupEverywhere(page);
    await page.close();

    const narrow = await open(browser, "zh-CN", 360);
    await shows(narrow, "#items", "钻石");
    seen.chinese = await texts(narrow, "[data-do]");
    seen.width = await narrow.evaluate(() => document.documentElement.scrollWidth);
    await narrow.click("#language");
    await narrow.reload();
    await shows(narrow, "#items", "Diamond");
    seen.switched = await texts(narrow, "[data-do]");

    console.log("waiting for the end");
    await shows(narrow, "#notice", "The bot is gone");
    seen.usable = await narrow.locator(".acts:enabled").count();
    console.log(JSON.stringify(seen));
  } finally {
    await browser.close();
  }
}

main();
