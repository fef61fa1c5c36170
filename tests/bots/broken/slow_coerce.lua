-- expect: steps
function move(game)
  local text = string.rep(" ", 100000) .. "1"
  while true do local _ = text + 1 end
end
