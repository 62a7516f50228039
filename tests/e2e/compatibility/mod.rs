//! What was made for an earlier release still works. When one of these tests fails, mend the
//! product: the plugin and the samples stand for other people's, which can't be edited.

mod formats;
mod plugin;
mod replays;
