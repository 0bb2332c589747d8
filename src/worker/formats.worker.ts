import { expose } from 'comlink';
import { FormatsDesk } from './formats-desk.js';

expose(new FormatsDesk());
