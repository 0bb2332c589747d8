/** The few parts of Cloudflare's runtime that the adapter uses. Its own types cannot be loaded beside the DOM's. */

export interface HibernatingSocket extends WebSocket {
  serializeAttachment(value: unknown): void;
  deserializeAttachment(): unknown;
}

export type SqlValue = ArrayBuffer | Uint8Array | string | number | null;

export interface ObjectStorage {
  sql: { exec<Row>(query: string, ...values: SqlValue[]): { toArray(): Row[] } };
  transactionSync<T>(work: () => T): T;
  getAlarm(): Promise<number | null>;
  setAlarm(timeMs: number): Promise<void>;
}

export interface ObjectState {
  storage: ObjectStorage;
  acceptWebSocket(socket: HibernatingSocket): void;
  getWebSockets(): HibernatingSocket[];
  setWebSocketAutoResponse(pair: object): void;
}

interface Fetcher {
  fetch(request: Request): Promise<Response>;
}

/** The bindings and variables of wrangler.json. */
export interface Environment {
  HUB: { idFromName(name: string): object; get(id: object): Fetcher };
  /** STUN addresses, with spaces between them. */
  STUN?: string;
  /** "on" gives the server a mailbox. */
  MAILBOX?: string;
  MAILBOX_ROOM_MIB?: string | number;
  MAILBOX_TOTAL_MIB?: string | number;
  MAILBOX_DAYS?: string | number;
}

export const { WebSocketPair, WebSocketRequestResponsePair } = globalThis as unknown as {
  WebSocketPair: new () => Record<0 | 1, HibernatingSocket>;
  WebSocketRequestResponsePair: new (request: string, response: string) => object;
};
