import assert from 'node:assert/strict';
import { decode } from 'fast-png';
import type { Browser, BrowserContext, Page, Viewport } from 'puppeteer-core';
import { drawsCheaply, IS_TEST, launchChromium, PIXEL_RATIO } from './browser.js';
import { skipTriangles } from './drawing.js';
import { startServer } from './server.js';
import { until } from './until.js';

type Place = readonly [xMetres: number, zMetres: number];

/** One person at the editor: a tab, driven with real input. */
export class Peer {
  /** Uncaught errors and `console.error` lines, but for failed connections. */
  readonly errors: string[] = [];
  private readonly asked: string[] = [];

  constructor(
    readonly page: Page,
    readonly context: BrowserContext,
  ) {
    page.setDefaultTimeout(90_000);
    page.on('dialog', (dialog) => dialog.accept().catch(() => {}));
    page.on('request', (request) => this.asked.push(request.url()));
    page.on('pageerror', (error) => this.errors.push(String(error)));
    page.on('console', (line) => {
      if (line.type() === 'error' && !/WebSocket|net::ERR/.test(line.text())) this.errors.push(line.text());
    });
  }

  /** Every address that the tab asked for. */
  get requests(): string[] {
    assert.ok(this.page.browser().isNetworkEnabled(), 'Launch the browser WITH_REQUESTS.');
    return this.asked;
  }

  /** Waits until the world is open and drawn. */
  async ready() {
    await this.page.waitForFunction(() => window.terrajam, { polling: 100 });
    await this.page.evaluate(() => terrajam.ready);
    return this;
  }

  /** Waits until the catalogue has stored what the page has told it. A test can reload sooner than a person. */
  remembered() {
    return this.page.evaluate(async () => {
      const resultOf = (request) =>
        new Promise((resolve, reject) => {
          request.onsuccess = () => resolve(request.result);
          request.onerror = () => reject(request.error);
        });
      const database = await resultOf(indexedDB.open('terrajam-1-catalogue'));
      // A read waits for the writes that began before it.
      await resultOf(database.transaction(['worlds', 'local']).objectStore('local').count());
      database.close();
    });
  }

  async reload() {
    await this.page.reload();
    return this.ready();
  }

  link = () => this.page.url();
  info = () => this.page.evaluate(() => terrajam.info());
  apply = (edits) => this.page.evaluate((edits) => terrajam.apply(edits), edits);
  heightAt = (x: number, z: number) => this.page.evaluate((x, z) => terrajam.heightAt(x, z), x, z);
  text = () => this.page.evaluate(() => document.body.innerText);
  sees = (text: string | RegExp) =>
    until(`the page shows ${text}`, async () => {
      const shown = await this.text();
      return typeof text === 'string' ? shown.includes(text) : text.test(shown);
    });

  /** Waits until every edit so far is in the terrain and on the screen, so also until nobody is sculpting. */
  settled() {
    return this.page.evaluate(async () => {
      await terrajam.page.world.settled();
      await terrajam.page.view.settled();
    });
  }

  /** Where the ground at a place is on the screen. */
  screenOf(x: number, z: number): Promise<{ x: number; y: number }> {
    const project = (x, z) => {
      const { view } = terrajam.page;
      return view.project({ x, y: view.heightAt(x, z) ?? 0, z });
    };
    return this.page.evaluate(project, x, z);
  }

  /** Presses the mouse at the first place and moves it through the others. `during` runs before it lets go. */
  async drag(places: readonly Place[], during?: () => unknown) {
    await this.settled();
    const [first, ...rest] = await Promise.all(places.map(([x, z]) => this.screenOf(x, z)));
    const covering = await this.page.evaluate(
      ({ x, y }) => document.elementFromPoint(x, y)?.outerHTML,
      first,
    );
    if (!covering?.startsWith('<canvas'))
      throw new Error(`${places[0]} is hidden by ${covering?.slice(0, 200)}`);
    const { mouse } = this.page;
    await mouse.move(first.x, first.y);
    await mouse.down();
    for (const { x, y } of rest) await mouse.move(x, y);
    await during?.();
    await mouse.up();
    await this.settled();
  }

  /** The enabled, visible control with this label or text, in the topmost dialog if one is open. */
  async control(label: string) {
    const find = (label) => {
      const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
      return [...scope.querySelectorAll('button, a, summary, input, select, textarea, [role=option]')].find(
        (control) => {
          const source = control.labels?.[0] ?? control;
          const name = control.ariaLabel ?? source.innerText.trim().split('\n')[0];
          return name === label && !control.disabled && control.checkVisibility();
        },
      );
    };
    return until(`there is a control "${label}"`, async () =>
      (await this.page.evaluateHandle(find, label)).asElement(),
    );
  }

  /** Waits until the control stays put and enabled for a frame, with no message over it. */
  async click(label: string) {
    const steadyMiddle = async (element) => {
      element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      const before = element.getBoundingClientRect();
      await new Promise((resolve) => (requestAnimationFrame(resolve), setTimeout(resolve, 500)));
      const { x, y, width, height } = element.getBoundingClientRect();
      const isSteady = element.isConnected && !element.disabled && x === before.x && y === before.y;
      const middle = { x: x + width / 2, y: y + height / 2 };
      const toast = document.elementFromPoint(middle.x, middle.y)?.closest('.toast');
      return isSteady && (!toast || toast.contains(element)) && middle;
    };
    const { x, y } = await until(`"${label}" holds still`, async () =>
      (await this.control(label)).evaluate(steadyMiddle),
    );
    await this.page.mouse.click(x, y);
  }

  /** Replaces what a field holds, and presses Enter. */
  async fill(label: string, text: string) {
    await (await this.control(label)).evaluate((field) => (field.focus(), field.select()));
    await this.page.keyboard.sendCharacter(text);
    await this.page.keyboard.press('Enter');
  }

  /** Presses keys together: `press('Control', 'z')`. */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  /** Runs a command by its label, through the palette. */
  async command(label: string) {
    await this.press('Control', 'k');
    await (await this.control('Command')).focus();
    await this.page.keyboard.sendCharacter(label);
    await this.click(label);
  }

  /** A test's page draws its triangles only while someone looks. */
  async whileDrawing(look) {
    await this.page.evaluate(async () => {
      const { view } = terrajam.page;
      window.drawsTriangles = true;
      view.requestFrame();
      await view.drawn.next();
    });
    return look().finally(() => this.page.evaluate(() => (window.drawsTriangles = false)));
  }

  /** The red, green and blue that the screen shows of the ground at a place. */
  async pixelAt(x: number, z: number): Promise<number[]> {
    const point = await this.screenOf(x, z);
    const picture = await this.whileDrawing(() => this.page.screenshot({ optimizeForSpeed: true }));
    const { data, width, channels } = decode(picture);
    const ratio = width / this.page.viewport().width;
    const offset = (Math.round(ratio * point.y) * width + Math.round(ratio * point.x)) * channels;
    return [...data.subarray(offset, offset + 3)];
  }

  async shot(path: string) {
    await this.settled();
    await this.page.screenshot({ path });
  }

  /** Closes the tab and forgets what it stored. */
  close = () => this.context.close();
}

interface OpenOptions {
  viewport?: Viewport;
  /** Another tab of this peer's browser, with the same storage. */
  context?: BrowserContext;
  /** False for a page that is not expected to get its world. */
  ready?: boolean;
  /**
   * Lets the page store the app for offline use, which costs more than opening it does. Without this a test's page is
   * refused a service worker, as in a private window.
   */
  installs?: boolean;
  /** Runs before the page loads. */
  prepare?: (page: Page) => unknown;
}

/** Opens the editor in a browser context of its own, so that it shares nothing with other peers. */
export async function openPeer(browser: Browser, url: string, options: OpenOptions = {}): Promise<Peer> {
  const context = options.context ?? (await browser.createBrowserContext());
  const peer = new Peer(await context.newPage(), context);
  // tsx wraps named functions in this helper, and evaluated functions take the call with them.
  await peer.page.evaluateOnNewDocument('globalThis.__name = (value) => value');
  if (drawsCheaply) await peer.page.evaluateOnNewDocument(skipTriangles);
  if (IS_TEST && !options.installs)
    await peer.page.evaluateOnNewDocument(() => {
      if (navigator.serviceWorker)
        navigator.serviceWorker.register = () => Promise.reject(new Error('Refused'));
    });
  await peer.page.setViewport({
    deviceScaleFactor: PIXEL_RATIO,
    ...(options.viewport ?? peer.page.viewport()),
  });
  await options.prepare?.(peer.page);
  await peer.page.goto(url);
  return options.ready === false ? peer : peer.ready();
}

/** The real server and a real browser. */
export async function startApp(serverOptions = {}, browserOptions = {}) {
  const [server, browser] = await Promise.all([startServer(serverOptions), launchChromium(browserOptions)]);
  return {
    server,
    browser,
    /** `address` is a whole link, or a path on the server. */
    open: (address = '/', options?: OpenOptions) =>
      openPeer(browser, new URL(address, server.url).href, options),
    close: () => Promise.all([browser.close(), server.close()]),
  };
}

/** Waits until the peers have the same number of edits and the same land, and gives their summary. */
export function inSync(...peers: Peer[]) {
  return until('the peers have the same land', async () => {
    const [first, ...others] = await Promise.all(peers.map((peer) => peer.info()));
    return (
      others.every(({ edits, fingerprint }) => edits === first.edits && fingerprint === first.fingerprint) &&
      first
    );
  });
}
