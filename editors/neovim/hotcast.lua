-- Starts `hotcast lsp` for card scripts, in Neovim 0.11 or later.
vim.filetype.add({ extension = { cards = "hotcast" } })
vim.lsp.config("hotcast", {
  cmd = { "hotcast", "lsp" },
  filetypes = { "hotcast" },
  root_markers = { "plugin.toml" },
  flags = { debounce_text_changes = 20 },
})
vim.lsp.enable("hotcast")
