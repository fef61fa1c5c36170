-- expect: memory|steps
function move(game)
  local text = string.rep("x", 1000000)
  pcall(string.gsub, text, ".", text)
  return game.moves[1]
end
