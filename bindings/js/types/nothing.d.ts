// For the modules that export nothing.
export {};
