/** Everyone's brush rings, and the strokes of others as they are drawn and just after. */
import type { EditContent } from '../../doc/log/content.js';
import type { Cursor } from '../../editor/editor.js';
import type { Preview } from '../../engine/previews.js';
import type { Peer } from '../../room/room.js';
import type { Brush } from '../../terrain/tools/brush.js';
import type { Page } from '../context.js';

/** In a larger batch, as when joining, only the newest edits are tinted. */
const MAX_TINTED_EDITS = 32;
/** Wide enough for clocks that disagree. */
const RECENT_MS = 5 * 60_000;
/** The ring, in cells, of a peer whose tool has none. */
const POINTER_RADIUS = 1.5;

function showMine(page: Page): void {
  const { doc, editor, room, view } = page;
  let rings: Cursor | undefined;
  const share = () => {
    const place = rings ?? editor.pointer?.ground;
    const radii = rings && { inner: rings.inner, outer: rings.outer };
    room.setPresence({ cursor: place && { x: place.x, z: place.z, tool: editor.toolId, ...radii } });
  };
  editor.cursorChanged.on((cursor) => {
    if (!cursor && !rings) return;
    rings = cursor;
    view.setRing('self', cursor && { ...cursor, color: colorOf(page, doc.author) });
    share();
  });
  const shareDrafting = () => room.setPresence({ drafting: doc.log.draft === undefined ? undefined : true });
  shareDrafting();
  doc.draftChanged.on(shareDrafting);
  editor.pointerMoved.on(() => rings ?? share());
  // A stroke in a draft must not show on the team's land. Those in the draft get it as its pieces are committed.
  editor.previewChanged.on((preview) => room.setPresence({ preview: doc.log.draft ? undefined : preview }));
}

const colorOf = ({ doc }: Page, author: string) =>
  doc.authors().find(({ id }) => id === author)?.color ?? '#ffffff';

/** Colours the ground under a brush's dabs for a few seconds. */
function tint({ view, editor: { cell } }: Page, { values }: EditContent, color: string): void {
  const { points, outer } = values as Partial<Brush>;
  if (!points || !outer) return;
  view.tintEdit({ color, radius: outer * cell, points: points.map(({ x, z }) => [x * cell, z * cell]) });
}

function showOthers(page: Page): void {
  const { doc, editor, room, view, world } = page;
  page.labels.add(() =>
    room.peers.flatMap(({ presence: { cursor, profile } }) =>
      cursor && profile ? { ...profile, at: { ...cursor, y: view.heightAt(cursor.x, cursor.z) ?? 0 } } : [],
    ),
  );

  function showRing({ id, presence: { cursor, profile } }: Peer): void {
    const outer = POINTER_RADIUS * editor.cell;
    view.setRing(id, cursor && profile && { inner: 0, outer, ...cursor, color: profile.color });
  }

  function showPreview({ id, presence: { preview, profile } }: Peer): void {
    world.setPreview(id, preview as Preview | undefined);
    try {
      if (preview && profile) tint(page, doc.parse(preview.edit), profile.color);
    } catch {
      // The engine ignores an invalid preview too.
    }
  }

  doc.changed.on(({ added }) => {
    for (const edit of added.slice(-MAX_TINTED_EDITS)) {
      const isNews = edit.author !== doc.author && edit.isValid() && doc.log.isInForce(edit);
      if (isNews && Date.now() - edit.time < RECENT_MS) tint(page, edit, colorOf(page, edit.author));
    }
  });

  room.presenceChanged.on(({ peer, fields }) => {
    if (fields.includes('cursor') || fields.includes('profile')) showRing(peer);
    if (fields.includes('preview')) showPreview(peer);
  });
  for (const peer of room.peers) showRing(peer);
  room.left.on(({ id }) => {
    view.setRing(id, undefined);
    world.setPreview(id, undefined);
    page.labels.draw();
  });
}

export function install(page: Page): void {
  showMine(page);
  showOthers(page);
}
