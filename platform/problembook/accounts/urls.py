from django.urls import path

from problembook.accounts import views

site_urls = [
    path("account/", views.account, name="account"),
    path("account/tokens/", views.token_create, name="token-create"),
    path("account/tokens/<int:pk>/revoke/", views.token_revoke, name="token-revoke"),
    path("site/accounts/", views.accounts, name="accounts"),
    path("site/accounts/<int:pk>/administrator/", views.toggle_administrator, name="toggle-administrator"),
    path("site/accounts/<int:pk>/password-link/", views.password_link, name="password-link"),
    path("demo/<slug:role>/", views.demo_sign_in, name="demo-sign-in"),
]
