function move(game)
  local position = game:position()
  for _, cell in ipairs(game.moves) do
    position:play(cell)
    local owner = position:board((cell.row + 2) // 3, (cell.col + 2) // 3)
    position:undo()
    if owner == game.me then return cell end
  end
  return game.moves[1]
end
