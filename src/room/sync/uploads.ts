import type { PeerLink } from '../net/peer-link.js';
import type { Item, MessageOf } from '../net/wire.js';
import { SLICE_BYTES } from './downloads.js';

const MAX_UPLOADS = 32;
/** An idle upload is dropped after this long. By then the downloader has given up, and would open the item anew. */
const FORGET_TICKS = 60;
const SHOWN_TICKS = 3;
/** Requests are ignored while this much is queued on the link. A well-behaved peer asks for far less at once. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

/** An item's bytes. Two peers that give the same `tag` and size are taken to have the same bytes. */
export interface Content {
  bytes: Uint8Array;
  tag: number;
}

/**
 * Tags bytes with their FNV-1a hash. It only tells versions apart: the room's encryption is what keeps out forgeries.
 */
export function tagged(bytes: Uint8Array): Content {
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return { bytes, tag: hash >>> 0 };
}

export type ContentSource = (item: Item) => Content | undefined | Promise<Content | undefined>;

export interface Upload extends Content {
  item: Item;
  sent: number;
  idleTicks: number;
}

/** Answers one peer's requests for slices. */
export class Uploader {
  private readonly byId = new Map<number, Upload>();

  constructor(
    private readonly link: Pick<PeerLink, 'send' | 'backlog'>,
    private readonly source: ContentSource,
  ) {}

  get uploads(): Upload[] {
    return [...this.byId.values()].filter(({ idleTicks }) => idleTicks < SHOWN_TICKS);
  }

  async open({ id, offset, item }: MessageOf<'open'>): Promise<void> {
    const content = item && (await this.source(item));
    if (!item || !content) return this.link.send({ type: 'absent', id });
    this.byId.set(id, { ...content, item, sent: offset, idleTicks: 0 });
    for (const oldest of this.byId.keys()) if (this.byId.size > MAX_UPLOADS) this.byId.delete(oldest);
    this.get({ type: 'get', id, offset });
  }

  get({ id, offset }: MessageOf<'get'>): void {
    const upload = this.byId.get(id);
    if (!upload || this.link.backlog > MAX_BACKLOG_BYTES) return;
    const { bytes, tag } = upload;
    const slice = bytes.subarray(offset, offset + SLICE_BYTES);
    this.link.send({ type: 'slice', id, offset, total: bytes.length, tag, bytes: slice });
    upload.sent = offset + slice.length;
    upload.idleTicks = 0;
    if (upload.sent >= bytes.length) this.byId.delete(id);
  }

  tick(): void {
    for (const [id, upload] of this.byId) if (++upload.idleTicks >= FORGET_TICKS) this.byId.delete(id);
  }
}
