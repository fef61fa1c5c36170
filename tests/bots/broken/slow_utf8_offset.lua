-- expect: steps
function move(game)
  local big = "a" .. string.rep("\x80", 100000)
  while true do utf8.offset(big, 2) end
end
