"The pack %s reads only lines that the engine prints. The game needs no code.": "%s 팩은 엔진이 출력하는 줄만 읽습니다. 게임에 넣을 코드는 없습니다."
"Type %s 1 in the console, and play.": "콘솔에 %s 1을 입력하고 플레이하세요."
"%[1]s.h prints the lines that the tracecheck pack %[2]s reads. Save it in your module as UTF-8 with a BOM, call the macros at its end, and type %[3]s 1 in the console. In Shipping the macros are empty.": "%[1]s.h는 tracecheck의 %[2]s 팩이 읽는 줄을 출력합니다. 모듈에 UTF-8(BOM)로 저장하고 파일 끝의 매크로를 호출한 뒤, 콘솔에 %[3]s 1을 입력하세요. Shipping에서는 매크로가 비어 있습니다."
"It is written for Unreal Engine 5, and has not been compiled against the engine.": "언리얼 엔진 5용으로 작성했으며, 실제 엔진으로 컴파일해 보지는 않았습니다."
