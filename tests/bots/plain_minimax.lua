-- Minimax with no pruning. It never loses.
local LINES = {
  { 1, 2, 3 }, { 4, 5, 6 }, { 7, 8, 9 }, { 1, 4, 7 },
  { 2, 5, 8 }, { 3, 6, 9 }, { 1, 5, 9 }, { 3, 5, 7 },
}

local function has_won(cells, mark)
  for _, line in ipairs(LINES) do
    local a, b, c = cells[line[1]], cells[line[2]], cells[line[3]]
    if a == mark and b == mark and c == mark then return true end
  end
  return false
end

local function free_cells(cells)
  local free = {}
  for i = 1, 9 do
    if cells[i] == " " then table.insert(free, i) end
  end
  return free
end

local function minimax(cells, mark, depth)
  if has_won(cells, "X") then return 10 - depth end
  if has_won(cells, "O") then return depth - 10 end
  local best, choice
  for _, i in ipairs(free_cells(cells)) do
    cells[i] = mark
    local score = minimax(cells, mark == "X" and "O" or "X", depth + 1)
    cells[i] = " "
    if not best or (mark == "X" and score > best) or (mark == "O" and score < best) then
      best, choice = score, i
    end
  end
  return best or 0, choice
end

function move(game)
  local _, choice = minimax(game:flat(" ", "X", "O"), "X", 0)
  return choice
end
