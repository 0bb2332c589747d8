import { expose } from 'comlink';
import { FormatsService } from './formats-service.js';

expose(new FormatsService());
