local function takes(position, cell, seat)
  position:play(cell)
  local owner = position:board((cell.row + 2) // 3, (cell.col + 2) // 3)
  position:undo()
  return owner == seat
end

function move(game)
  local position, safe = game:position(), {}
  for _, cell in ipairs(game.moves) do
    if takes(position, cell, game.me) then return cell end
  end
  for _, cell in ipairs(game.moves) do
    position:play(cell)
    local ok = true
    for _, reply in ipairs(position:moves()) do
      if takes(position, reply, 3 - game.me) then ok = false end
    end
    position:undo()
    if ok then safe[#safe + 1] = cell end
  end
  return safe[1] or game.moves[1]
end
