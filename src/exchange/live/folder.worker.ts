import { expose } from 'comlink';
import { LinkedFolder } from './linked-folder.js';

expose(LinkedFolder);
