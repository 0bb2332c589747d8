/**
 * The scripts of engines/unity/ as a Unity package. As loose files, those of two levels in one project would define
 * every class twice. A package always unpacks into one place, and replaces its earlier files.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { gzipSync } from 'fflate';
import { createTar, type TarFileInput } from 'nanotar';
import { SOURCES } from '../embedded/unity.js';

const ROOT = 'Assets/Terrajam';

/** Scenes refer to a script by this id, which comes from its path. So a released script must never be renamed. */
const guidOf = (path: string): string => bytesToHex(sha256(utf8ToBytes(path))).slice(0, 32);

/** A package holds a folder for each asset, named by its id. An asset without text is a folder. */
function entriesOf(path: string, text?: string): TarFileInput[] {
  const guid = guidOf(path);
  const meta = `fileFormatVersion: 2\nguid: ${guid}\n${text === undefined ? 'folderAsset: yes\n' : ''}`;
  return [
    { name: `${guid}/` },
    ...(text === undefined ? [] : [{ name: `${guid}/asset`, data: text }]),
    { name: `${guid}/asset.meta`, data: meta },
    { name: `${guid}/pathname`, data: path },
  ];
}

/** It holds no dates, so its bytes change only with the scripts. */
export function unityPackage(): Uint8Array {
  const scripts = Object.entries(SOURCES).map(([path, text]) => [`${ROOT}/${path}`, text]);
  const folders = new Set([ROOT, ...scripts.map(([path]) => path.replace(/\/[^/]+$/, ''))]);
  const entries = [
    ...[...folders].flatMap((path) => entriesOf(path)),
    ...scripts.flatMap(([path, text]) => entriesOf(path, text)),
  ];
  return gzipSync(createTar(entries, { attrs: { mtime: 0 } }), { mtime: 0 });
}
