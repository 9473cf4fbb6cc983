export default { test: { pool: "threads", include: ["*.vitest.js"] }, cacheDir: "../node_modules/.vite" };
