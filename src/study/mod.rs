//! Playing and analysing without a GUI.
