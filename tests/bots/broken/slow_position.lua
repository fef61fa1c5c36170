-- expect: steps
function move(game)
  local position = game:position()
  while true do position:play("c3"); position:key(); position:wins(2); position:undo() end
end
