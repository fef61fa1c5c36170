local options = ...
function move(game)
  print("turn", options.depth, options.rate, options.bold, options.style)
  if game.kind == "words" then return nil end
  if #game.history == 4 then return "z9" end
  return game.moves[1]
end
