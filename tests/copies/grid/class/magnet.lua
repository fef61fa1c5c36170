-- Each piece pulls or pushes, by its distance.
local PULL = { mine = { 3, 1 }, theirs = { -2, 4 } }

local function force(game, cell)
  local sum = (cell.row * 2 + cell.col) % 4
  for r = 1, game.height do
    for c = 1, game.width do
      local owner = game.board[r][c]
      if owner > 0 then
        local far = math.max(math.abs(r - cell.row), math.abs(c - cell.col))
        local pull = owner == game.me and PULL.mine or PULL.theirs
        sum = sum + (pull[far] or 0)
        if r == cell.row then sum = sum + 2 end
      end
    end
  end
  return sum
end

function move(game)
  local best, most = nil, -math.huge
  for _, cell in ipairs(game.moves) do
    local value = force(game, cell)
    if game:wins(cell) then
      value = 1000
    elseif game:wins(cell, 3 - game.me) then
      value = 500
    end
    if value > most then best, most = cell, value end
  end
  return best
end
