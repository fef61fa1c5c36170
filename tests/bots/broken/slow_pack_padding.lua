-- expect: steps
function move(game)
  while true do pcall(string.pack, "c100000?", "") end
end
