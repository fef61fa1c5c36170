-- expect: steps
function move(game)
  local text = "1"
  while true do local _ = text + 1 end
end
