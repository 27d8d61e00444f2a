//! UCI and CECP: text in, calls to the engine, text out.

mod cecp;
