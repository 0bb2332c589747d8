import { Signal } from '../../base/signal.js';
import { Engine, type EngineEvent } from '../engine.js';
import type { EngineClient } from './client.js';

/** The engine in the caller's own thread. */
export function startLocalEngine(checkpointBudgetBytes?: number): EngineClient {
  const events = new Signal<EngineEvent>();
  const engine = new Engine((event) => events.emit(event), checkpointBudgetBytes);
  return { calls: engine, events, addEdits: (edits) => engine.addEdits(edits), close: () => engine.close() };
}
