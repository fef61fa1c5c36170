-- expect: steps
function move(game)
  while true do pcall(require, "missing") end
end
