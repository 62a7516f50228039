-- Types into the open script, and times the fault and the completion that follow each edit.
local LIMIT_MS, EDITS = 100, 20

local function until_true(what, holds)
  assert(vim.wait(60000, holds, 1), "never came: " .. what)
end

local function has_fault(word)
  return vim.iter(vim.diagnostic.get(0)):any(function(fault)
    return fault.message:find("`" .. word .. "`", 1, true) ~= nil
  end)
end

local function time_edits(title, lines)
  vim.api.nvim_buf_set_lines(0, -1, -1, false, lines)
  local row, times = vim.api.nvim_buf_line_count(0), {}
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  for edit = 1, EDITS do
    local word = edit % 2 == 0 and "dra" or "dest"
    local line = "  when dies(self): " .. word
    local started, labels = vim.uv.hrtime(), nil
    vim.api.nvim_buf_set_lines(0, row - 1, row, false, { line })
    local at = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = row - 1, character = #line } }
    client:request("textDocument/completion", at, function(_, list)
      labels = vim.tbl_map(function(item) return item.label end, list.items)
    end, vim.api.nvim_get_current_buf())
    until_true("a fault and a completion", function() return labels ~= nil and has_fault(word) end)
    table.insert(times, (vim.uv.hrtime() - started) / 1e6)
    assert(labels[1] == (word == "dra" and "draw" or "destroy"), "offered " .. labels[1])
  end
  table.sort(times)
  print(("%s, %d lines: median %.1f ms, slowest %.1f ms\n"):format(title, row, times[EDITS / 2], times[EDITS]))
  assert(times[EDITS] < LIMIT_MS, "too slow")
end

local ok, why = pcall(function()
  vim.cmd.edit(vim.env.SCRIPT)
  vim.api.nvim_buf_set_lines(0, -1, -1, false, { "card Tin Probe", "  cost 0", "  type Artifact", "  flyng" })
  until_true("the first fault", function() return has_fault("flyng") end)
  time_edits("In a card", { "card Tin Golem", "  cost 0", "  type Artifact", "" })
  vim.api.nvim_buf_set_lines(0, -2, -1, false, {})
  time_edits("In a keyword", { "keyword tinny", "" })
end)
if not ok then print(why .. "\n") end
vim.cmd(ok and "qall!" or "cquit!")
