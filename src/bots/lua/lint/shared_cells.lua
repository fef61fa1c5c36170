-- Plays as another bot does, and raises an error once that bot has changed a cell.

---@type table<string, any>
local options = ...
local source = options["watched source"]:gsub("^#[^\n]*", "")
options["watched source"] = nil

-- The bot may replace any global.
local error, ipairs, pairs, pcall, type = error, ipairs, pairs, pcall, type
local pack, unpack = table.pack, table.unpack

local entry = assert(load(source, "@main.lua"))(options)
local is_object = type(entry) == "table" and entry.move ~= nil
local choose = is_object and entry.move or type(entry) == "function" and entry or move

--- Each cell as it was first handed out.
---@type table<Cell, { row: integer, col: integer, name: string }>
local originals = {}
local is_method = false

---@param game Game
return function(game)
  for _, cells in ipairs({ game.moves, game.history }) do
    for _, cell in ipairs(cells) do
      originals[cell] = originals[cell] or { row = cell.row, col = cell.col, name = tostring(cell) }
    end
  end

  -- A script cannot see a function's parameters, but a method fails without its object.
  local answer = not is_method and pack(pcall(choose, game))
  if is_object and not (answer and answer[1]) then
    is_method, answer = true, pack(pcall(choose, entry, game))
  end

  for cell, original in pairs(originals) do
    if cell.row ~= original.row or cell.col ~= original.col then
      error("[changed cell] " .. (cell.row ~= original.row and "row" or "col") .. " of the cell " .. original.name)
    end
  end
  return unpack(answer, 2, answer[1] and answer.n or 0)
end
