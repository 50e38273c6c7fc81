import { workerData } from "node:worker_threads";
import { serve } from "../machine/life/dense/crew";

serve(workerData);
