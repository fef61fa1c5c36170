-- expect: steps
function move(game)
  local codes = {}
  for i = 1, 1000 do codes[i] = 0x10000 + i end
  while true do utf8.char(table.unpack(codes)) end
end
