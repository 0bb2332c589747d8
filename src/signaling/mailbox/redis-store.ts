import { NO_REVISION } from './protocol.js';
import type { BoxChange, BoxRecord, MailStore } from './store.js';

/** Sends one command. Strings in its reply are Buffers. */
export type RedisCommand = (words: (string | Buffer)[]) => Promise<unknown>;

/** The braces keep all keys in one slot, as a script needs. */
const PREFIX = '{terrajam:1:mailbox}:';
/** Sorted sets of the boxes, by when they were last used and by their size. */
const USED = `${PREFIX}used`;
const SIZES = `${PREFIX}sizes`;
const TOTAL = `${PREFIX}total`;
const RECORD_FIELDS = ['revision', 'usedAtMs', 'chargedBytes', 'list'];

/** After the box, `after` and the record's four fields come pairs of a name and a body. An empty body removes. */
const COMMIT = `
  local box, after, revision, usedAtMs, chargedBytes, list = unpack(ARGV, 1, 6)
  if (redis.call('HGET', KEYS[1], 'revision') or '${NO_REVISION}') ~= after then return 0 end
  redis.call('INCRBY', KEYS[4], string.format('%d', chargedBytes - (redis.call('ZSCORE', KEYS[3], box) or 0)))
  redis.call('ZADD', KEYS[2], usedAtMs, box)
  redis.call('ZADD', KEYS[3], chargedBytes, box)
  redis.call('HSET', KEYS[1], 'revision', revision, 'usedAtMs', usedAtMs, 'chargedBytes', chargedBytes, 'list', list)
  for at = 7, #ARGV, 2 do
    if ARGV[at + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[at])
    else redis.call('HSET', KEYS[1], ARGV[at], ARGV[at + 1]) end
  end
  return 1`;

/** It looks at the time again, since another instance may have used the box meanwhile. */
const EXPIRE = `
  local box, beforeMs = ARGV[1], tonumber(ARGV[2])
  if tonumber(redis.call('ZSCORE', KEYS[2], box) or beforeMs) >= beforeMs then return 0 end
  redis.call('DECRBY', KEYS[4], redis.call('ZSCORE', KEYS[3], box) or 0)
  redis.call('ZREM', KEYS[2], box)
  redis.call('ZREM', KEYS[3], box)
  return redis.call('DEL', KEYS[1])`;

const bufferOf = ({ buffer, byteOffset, length }: Uint8Array) => Buffer.from(buffer, byteOffset, length);

/** Keeps each box in a hash of Redis, for all instances of the server. */
export class RedisStore implements MailStore {
  constructor(private readonly command: RedisCommand) {}

  async record(box: string): Promise<BoxRecord | undefined> {
    const fields = (await this.command(['HMGET', PREFIX + box, ...RECORD_FIELDS])) as (Buffer | null)[];
    const [revision, usedAtMs, chargedBytes] = fields.slice(0, 3).map(Number);
    return fields[3] ? { revision, usedAtMs, chargedBytes, list: fields[3] } : undefined;
  }

  async body(box: string, name: string): Promise<Uint8Array | undefined> {
    return ((await this.command(['HGET', PREFIX + box, name])) as Buffer | null) ?? undefined;
  }

  async commit(box: string, { after, record, add, remove }: BoxChange): Promise<boolean> {
    const { revision, usedAtMs, chargedBytes, list } = record;
    const done = await this.run(COMMIT, box, [
      ...[after, revision, usedAtMs, chargedBytes].map(String),
      bufferOf(list),
      ...add.flatMap(({ name, body }) => [name, bufferOf(body)]),
      ...remove.flatMap((name) => [name, '']),
    ]);
    return done === 1;
  }

  async chargedBytes(): Promise<number> {
    return Number(await this.command(['GET', TOTAL]));
  }

  async expire(beforeMs: number): Promise<void> {
    const boxes = (await this.command(['ZRANGEBYSCORE', USED, '-inf', `(${beforeMs}`])) as Buffer[];
    for (const box of boxes) await this.run(EXPIRE, box.toString(), [String(beforeMs)]);
  }

  private run(script: string, box: string, values: (string | Buffer)[]): Promise<unknown> {
    return this.command(['EVAL', script, '4', PREFIX + box, USED, SIZES, TOTAL, box, ...values]);
  }
}
