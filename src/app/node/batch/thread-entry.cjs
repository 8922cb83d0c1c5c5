// Piscina would `require` the worker's module, and Node aborts the whole process if a thread is ended in the middle of that.
const { workerData } = require("node:worker_threads");

module.exports = import(workerData).then((worker) => worker.default);
