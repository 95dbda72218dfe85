// The app in Chromium, served by `pngr view` or by a plain host.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";
import { build, data, encoded, example, host, launchBrowser, pngr, root, work } from "./support.js";

const browser = await launchBrowser();
const LOCUS = "REF#0#chr1:100,000-110,000";

describe("the viewer", { skip: !browser && "needs Chromium" }, () => {
  let archive;
  let origin;
  let context;
  const problems = [];

  before(async () => {
    archive = encoded(example, "--annotations", join(root, "examples/example.gff3"));
    cpSync(join(root, "js/dist/app"), work, { recursive: true });
    origin = await host("origin", work);
    context = await browser.newContext({ viewport: { width: 1200, height: 800 } });
    context.on("weberror", (error) => problems.push(error.error()));
  });
  after(async () => {
    await browser.close();
    await origin.stop();
    assert.deepEqual(problems, []);
  });

  /** A page with the helpers that all tests use. It is closed when the test ends. */
  async function visit(t, address, where = context) {
    const page = await where.newPage();
    t.after(() => page.close());
    page.setDefaultTimeout(120_000);
    await page.goto(address);
    const canvas = page.locator(".pngr-stage canvas");
    const settled = async () => {
      await page.locator('.pngr[aria-busy="false"]').waitFor();
      const { region, drawing } = await page.locator(".pngr").evaluate((view) => ({ ...view.dataset }));
      const [start, end] = (region ?? ":-").split(":").pop().replaceAll(",", "").split("-").map(Number);
      return { region, drawing, start, end, words: await canvas.getAttribute("aria-label") };
    };
    const type = (text) => page.getByRole("combobox", { name: "Gene or region" }).fill(text);
    const search = async (text) => {
      await type(text);
      await page.keyboard.press("Enter");
      return settled();
    };
    const saved = async (name) => {
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name }).click()]);
      return readFileSync(await download.path(), "utf8");
    };
    const press = async (...keys) => {
      for (const key of keys) await page.getByRole("application").press(key);
    };
    return { page, canvas, settled, type, search, saved, press, inspector: page.getByRole("complementary") };
  }

  const appFor = (address) => `${origin.address}/index.html?${new URLSearchParams({ archive: address })}`;

  async function open(t, region = LOCUS, file = archive, where = context) {
    const view = await visit(t, `${appFor(origin.url(file))}#${new URLSearchParams({ region })}`, where);
    await view.settled();
    return view;
  }

  test("finds a gene among suggestions, and goes back and forward", async (t) => {
    const { page, settled, type } = await open(t);
    await type("bir");
    await page.getByRole("option", { name: /BIRCH2/ }).waitFor();
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    const gene = await settled();
    assert.ok(gene.start < 112_500 && gene.end > 119_800 && gene.end - gene.start < 10_000, gene.region);
    await page.goBack();
    assert.equal((await settled()).region, LOCUS);
    await page.goForward();
    await page.reload();
    assert.equal((await settled()).region, gene.region);
  });

  test("opens a typed address without loading the page again, and goes back to the start", async (t) => {
    const { page, settled } = await visit(t, `${origin.address}/index.html`);
    await page.evaluate(() => {
      globalThis.kept = true;
    });
    await page.getByLabel("Address of an archive").fill(origin.url(archive));
    await page.keyboard.press("Enter");
    assert.match((await settled()).words, /^REF#0#chr1:0-400,000: 90 haplotypes/);
    await page.getByRole("button", { name: "Open another" }).click();
    await page.getByRole("heading", { name: "Open a pangenome" }).waitFor();
    await page.goBack();
    assert.equal((await settled()).region, "REF#0#chr1:0-400,000");
    assert.ok(await page.evaluate(() => globalThis.kept));
  });

  test("a link brings its table of samples and its options", async (t) => {
    writeFileSync(join(work, "table.tsv"), "sample\tsize\tpop\nS0001\t1\tNorth\n");
    const hash = new URLSearchParams({ region: LOCUS, filter: "north", group: "pop" });
    const { page, settled } = await visit(t, `${appFor(origin.url(archive))}&attributes=table.tsv#${hash}`);
    assert.match((await settled()).words, /3 of 90 haplotypes/);
    assert.equal(await page.getByLabel("Group by").inputValue(), "pop");
  });

  test("says that it is loading, keeps a search through a resize, and tries a failed query again", async (t) => {
    const { page, settled, type } = await open(t);
    await page.locator(".pngr-marker").waitFor();
    const held = [];
    await page.route(origin.url(archive), (route) => held.push(route));
    await type("chr2:100,000-110,000");
    await Promise.all([page.waitForRequest(origin.url(archive)), page.keyboard.press("Enter")]);
    assert.match(await page.getByRole("status").innerText(), /^Loading/);
    await Promise.all([page.waitForRequest(origin.url(archive)), page.setViewportSize({ width: 1000, height: 700 })]);
    await page.route(origin.url(archive), (route) => route.fulfill({ status: 403 }));
    for (const route of held) await route.fulfill({ status: 403 }).catch(() => {});
    assert.match(await page.getByRole("alert").innerText(), /403/);
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.getByRole("button", { name: "Try again" }).click();
    assert.equal((await settled()).region, "REF#0#chr2:100,000-110,000");
  });

  test("says when nothing matches, names the row under the pointer, and scrolls to the last row", async (t) => {
    const { page, canvas, settled } = await open(t);
    await page.getByRole("searchbox", { name: "Filter" }).fill("nobody");
    assert.match((await settled()).words, /No other haplotype here matches 'nobody'. Change or clear the filter/);
    await page.getByRole("searchbox", { name: "Filter" }).fill("");
    await page.getByLabel("Sort").selectOption("name");
    await settled();
    const nameAt = async (y) => {
      await canvas.hover({ position: { x: 100, y } });
      return page.locator(".pngr-tip strong").innerText();
    };
    const first = await nameAt(400);
    const more = page.getByRole("button", { name: "More below" });
    await more.click();
    await page.getByRole("application").press("End");
    await more.waitFor({ state: "hidden" });
    assert.ok((await nameAt(401)) > first);
  });

  test("draws each scale, and keeps its picture when a search fails", async (t) => {
    const { page, search, settled } = await open(t);
    assert.match((await settled()).words, /90 haplotypes/);
    assert.equal((await search("chr1:100,000-101,000")).drawing, "tubes");
    assert.equal((await search("ACER")).drawing, "rows");
    await page.locator(".pngr-stage canvas").click({ position: { x: 600, y: 100 } });
    assert.match(await page.getByRole("complementary").innerText(), /^MAPLE.*EXG0013/s);
    assert.equal((await search("chr1")).drawing, "bins");
    for (const drawing of ["lengths", "summary"]) {
      await page.getByLabel("Drawing").selectOption(drawing);
      assert.equal((await settled()).drawing, drawing);
    }
    assert.equal((await search("NOSUCH")).drawing, "summary");
    assert.match(await page.getByRole("alert").innerText(), /NOSUCH/);
  });

  test("zooms about the pointer, and pans by drag, key and overview", async (t) => {
    const { page, canvas, settled, press } = await open(t);
    const box = await canvas.boundingBox();
    const plot = box.width - 152;
    await page.mouse.move(box.x + 140 + plot / 4, box.y + 300);
    await page.mouse.wheel(0, -200);
    await page.waitForURL((url) => !url.hash.includes("100,000-"));
    const zoomed = await settled();
    const span = zoomed.end - zoomed.start;
    assert.ok(span < 8000 && Math.abs(zoomed.start + span / 4 - 102_500) < 20, zoomed.region);
    await page.mouse.down();
    await page.mouse.move(box.x + 140 + plot / 2, box.y + 300, { steps: 5 });
    await page.mouse.up();
    const dragged = await settled();
    assert.ok(Math.abs(zoomed.start - dragged.start - span / 4) < 20, dragged.region);
    await press("ArrowRight", "-");
    const keyed = await settled();
    assert.ok(Math.abs(keyed.end - keyed.start - 2 * span) < 3 && keyed.end > dragged.end + span / 2, keyed.region);
    await page.locator(".pngr-marker").waitFor();
    await page.locator(".pngr-overview canvas").click({ position: { x: 140 + plot * 0.75, y: 12 } });
    const far = await settled();
    assert.ok(far.start < 300_000 && far.end > 300_000, far.region);
    const strip = await page.locator(".pngr-overview canvas").boundingBox();
    await page.mouse.move(strip.x + 140 + plot / 4, strip.y + 12);
    await page.mouse.down();
    await page.mouse.move(strip.x + 140 + plot / 2, strip.y + 12);
    await page.mouse.up();
    const chosen = await settled();
    assert.ok(Math.abs(chosen.start - 100_000) < 500 && Math.abs(chosen.end - 200_000) < 500, chosen.region);
  });

  test("a long pan asks for one picture, and a new search cancels a stalled one", async (t) => {
    const { page, canvas, settled, type, search } = await open(t);
    await page.locator(".pngr-marker").waitFor();
    const pictures = () => page.evaluate(() => performance.getEntriesByName("pngr:picture").length);
    const shown = await pictures();
    await origin.log();
    await canvas.evaluate((target) => {
      for (let step = 0; step < 200; step++)
        target.dispatchEvent(new WheelEvent("wheel", { deltaX: 100, clientX: 600 }));
    });
    const { region, words } = await settled();
    assert.equal(await pictures(), shown + 1);
    assert.ok((await origin.log()).requests.length <= 4);
    assert.match(await page.getByRole("note").innerText(), /requests? · .* KB/);

    await page.route(origin.url(archive), () => {});
    await type("chr2:100,000-110,000");
    await Promise.all([page.waitForRequest(origin.url(archive)), page.keyboard.press("Enter")]);
    assert.equal(await canvas.getAttribute("aria-label"), words);
    const [, again] = await Promise.all([page.waitForEvent("requestfailed"), search(region)]);
    assert.equal(again.region, region);
  });

  test("filters, sorts, groups and highlights, and names stay text", async (t) => {
    const { page, settled, press, saved, inspector } = await open(t);
    const load = (name, text) =>
      page.getByLabel("Table of sample").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
    await page.getByLabel("Filter").fill("S0001, S0002#2");
    assert.match((await settled()).words, /4 of 90 haplotypes/);
    await page.getByLabel("Sort").selectOption("name");
    await load("table.csv", '\uFEFFsample,origin\r\nS0001,"<img src=x>, & co"\r\nS0002,=EUR\r\n');
    await page.getByLabel("Group by").waitFor();
    await page.getByLabel("Highlight", { exact: true }).fill("=eur");
    await settled();
    await press("ArrowDown", "ArrowDown");
    assert.match(await inspector.innerText(), /^S0001#1.*<img src=x>, & co/s);
    assert.equal(await page.locator("img").count(), 0);
    assert.match(await saved("Save SVG"), /&#60;img src=x.*#f0e442/s);
    assert.match(page.url(), /sort=name&filter=S0001/);
    await load("bad.csv", "one");
    assert.match(await page.getByRole("alert").innerText(), /bad.csv: no row has two/);
  });

  test("inspects a haplotype, a site and a node, with downloads, and switches the reference", async (t) => {
    const { page, canvas, settled, search, press, saved, inspector } = await open(t);
    await canvas.click({ position: { x: 100, y: 300 } });
    const name = await inspector.getByRole("heading", { level: 2 }).innerText();
    assert.equal(await saved("FASTA"), pngr("query", archive, LOCUS, "--to", "fasta", "--samples", name).stdout);
    await page.getByRole("button", { name: "Use as reference" }).click();
    assert.ok((await settled()).region.startsWith(`${name}#`));

    await search(LOCUS);
    await press("Escape", "]");
    const [, count] = (await inspector.innerText()).match(/Carriers\s+(\d+) of \d+/);
    assert.equal(await inspector.getByRole("listitem").count(), Number(count));
    assert.match(await saved("VCF"), /^##fileformat=VCFv4.3.*\nchr1\t/s);
    assert.equal((await saved("Carriers")).trim().split("\n").length, Number(count) + 1);

    await search("chr1:100,000-101,000");
    await press("Escape", "]");
    assert.match(await inspector.innerText(), /node \d+.*Carried by \d+/is);
    assert.match(await saved("GFA"), /^H\t.*\nW\t/s);
    assert.match(await saved("Sequence"), /^>.*node \d+\n[ACGT]+\n$/i);
  });

  test("shows format 1 by tile, with names on demand", async (t) => {
    const file = encoded(example, "--format", 1, "--path-membership");
    const { page, settled, press, inspector } = await open(t, "REF#chr1:95,000-105,000", file);
    assert.match((await settled()).words, /patterns in 2 tiles, never joined/);
    await press("ArrowDown");
    await page.getByRole("button", { name: "Show names" }).click();
    assert.match(await inspector.getByRole("listitem").first().innerText(), /^\w+#\d$/);
  });

  test("says why an archive cannot be opened, and opens a dropped file", async (t) => {
    const elsewhere = origin.url(archive, "no-cors").replace("127.0.0.1", "localhost");
    const { page, settled } = await visit(t, appFor(elsewhere));
    assert.match(await page.getByRole("alert").innerText(), /CORS.*check-host/s);
    writeFileSync(join(work, "notes.pngr"), "no archive");
    await page.getByLabel("choose a file").setInputFiles(join(work, "notes.pngr"));
    await page.getByRole("alert").filter({ hasText: "notes.pngr" }).waitFor();
    await page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "split.pngr"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [...readFileSync(encoded(data("cases/split-reference.gfa")))],
    );
    assert.equal((await settled()).region, "REF#0#chr1:0-20");
  });

  test("fits a phone, follows its dark theme, and zooms by pinch", async (t) => {
    const phone = await browser.newContext({
      viewport: { width: 375, height: 700 },
      hasTouch: true,
      colorScheme: "dark",
    });
    const { page, canvas, settled } = await open(t, LOCUS, archive, phone);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    const corner = () => canvas.evaluate((target) => [...target.getContext("2d").getImageData(0, 0, 1, 1).data]);
    assert.deepEqual(await corner(), [0x14, 0x18, 0x1d, 255]);
    const session = await phone.newCDPSession(page);
    const touch = (type, xs) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 400, id })) });
    await touch("touchStart", [200, 240]);
    for (const apart of [30, 50, 80]) await touch("touchMove", [220 - apart, 220 + apart]);
    await touch("touchEnd", []);
    const { start, end } = await settled();
    assert.ok(end - start < 5000);
    await page.getByRole("button", { name: "Options" }).click();
    await page.getByLabel("Theme").selectOption("light");
    await settled();
    assert.deepEqual(await corner(), [255, 255, 255, 255]);
  });

  test("opens from pngr view at a gene", async (t) => {
    const env = { ...process.env, PNGR_APP: join(root, "js/dist/app") };
    const server = spawn(join(build, "pngr"), ["view", archive, "MAPLE"], { env, stdio: ["ignore", "pipe", "ignore"] });
    t.after(() => server.kill());
    const [address] = await once(createInterface(server.stdout), "line");
    const { start, end } = await (await visit(t, address)).settled();
    assert.ok(start < 368_000 && end > 391_500);
  });

  test("paints a tube map into a page's own SVG, and takes a mounted view away again", async (t) => {
    cpSync(join(root, "js/dist"), join(work, "dist"), { recursive: true });
    writeFileSync(join(work, "own.html"), '<svg></svg><div style="height: 500px"></div>');
    const { page, settled } = await visit(t, `${origin.address}/own.html`);
    const clicked = await page.evaluate(
      async (address) => {
        const [{ openPangenome }, viewer] = await Promise.all([import("/dist/reader.js"), import("/dist/viewer.js")]);
        const opened = await openPangenome(address);
        const query = { sample: "REF", contig: "chr1", start: 100_000, end: 101_000 };
        const model = viewer.buildTubeMapModel((await opened.query(query)).tiles, query);
        const keys = [];
        const layout = viewer.layoutTubeMap(model, { width: 900, height: 400 });
        const drawn = viewer.renderTubeMapSvg(document.querySelector("svg"), layout, {
          onNodeSelect: ({ key }) => keys.push(key),
        });
        document.querySelector("svg [role=button]").dispatchEvent(new MouseEvent("click"));
        drawn.destroy();
        globalThis.unmount = viewer.mountViewer(document.querySelector("div"), opened, { region: "chr2:0-5000" });
        return [keys[0], model.reference[0]];
      },
      origin.url(encoded(example, "--format", 1, "--path-membership")),
    );
    assert.equal(clicked[0], clicked[1]);
    assert.equal((await settled()).region, "REF#chr2:0-5,000");
    await page.evaluate(() => globalThis.unmount());
    assert.equal(await page.locator("svg *, div *").count(), 0);
  });
});
