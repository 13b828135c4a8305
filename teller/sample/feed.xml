<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <title>{{ name }}</title>
  <link>https://{{ outlet }}.example/</link>
  <description>An invented outlet, for Teller's demonstration.</description>
  <language>en</language>
  {% for article in articles %}
  <item>
    <title>{{ article.title }}</title>
    <link>https://{{ outlet }}.example/{{ article.slug }}</link>
    <pubDate>{{ article.published }}</pubDate>
    <content:encoded>{% for paragraph in article.text.strip().split("\n\n") %}{{ "<p>" ~ paragraph ~ "</p>" }}{% endfor %}</content:encoded>
  </item>
  {% endfor %}
</channel>
</rss>
